# Where the gain of guidnav.yaml comes from, on recorded steps. It reuses that run's stages.
name: apps-guidnav-ablations
recipe: train-critic
reference: { suite: apps/wagtail }
demonstrations: 0
live: false
sweep:
  variants:
    whole method: {}
    no practice: { judge.kind: reference }
    as wary as the planner: { criticConfidence: 0.5 }
