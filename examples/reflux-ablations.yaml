# Reflux with one part changed at a time. Run reflux.yaml first: it makes the dataset.
name: reflux-ablations
recipe: reflux
dataset: reflux
rules:
  - { kind: before, first: textbox, target: submit }
  - { kind: before, first: textbox, target: login }
  - { kind: before, first: textbox, target: search button }
sweep:
  variants:
    two rounds: {}
    five rounds: { rounds: 5 }
    no easy negatives: { negatives: [moderate, hard] }
    no moderate negatives: { negatives: [easy, hard] }
    no hard negatives: { negatives: [easy, moderate] }
    no rules: { useRules: false }
    agent's flow alone: { criticFlow: false }
    all steps demonstrated: { demonstrations: 0 }
