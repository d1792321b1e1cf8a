# The first two rounds of miniwob.yaml, with one thing switched off at a time.
name: miniwob-ablations
recipe: explore
suite: miniwob
rounds: 2
stepsPerTask: 600
stepsPerRound: 8750
trainingSteps: 1200
finalSteps: 1200
grounderSteps: 0
baseline: false
sweep:
  variants:
    everything: {}
    no gestures: { without: [gestures] }
    no cues: { without: [cues] }
    no copying: { without: [copying] }
    no synthetic episodes: { synthetic: 0 }
