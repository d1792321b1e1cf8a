# The agent of miniwob.yaml, with fewer rounds or more. Run that first: this reuses its stages.
name: miniwob-rounds
recipe: explore
suite: miniwob
stepsPerTask: 600
stepsPerRound: 8750
trainingSteps: 1200
finalSteps: 1200
grounderSteps: 0
baseline: false
sweep:
  variants:
    one round: { rounds: 1 }
    two rounds: { rounds: 2 }
    three rounds: { rounds: 3 }
    seven rounds: { rounds: 7, finalSteps: 3000 }
