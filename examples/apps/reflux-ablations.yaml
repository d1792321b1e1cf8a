# reflux.yaml, whose stages this reuses, with one part changed at a time.
# Only a critic's network learns from negatives, so those variants train it.
name: apps-reflux-ablations
recipe: reflux
reference: { suite: apps/wagtail }
rounds: 1
plannerSteps: 100
criticSteps: 100
reinforceSteps: 10
batchSize: 16
sweep:
  variants:
    one round: {}
    two rounds: { rounds: 2 }
    agent's flow alone: { criticFlow: false }
    networks too: { trainNetworks: true }
    no easy negatives: { trainNetworks: true, negatives: [moderate, hard] }
    no moderate negatives: { trainNetworks: true, negatives: [easy, hard] }
    no hard negatives: { trainNetworks: true, negatives: [easy, moderate] }
