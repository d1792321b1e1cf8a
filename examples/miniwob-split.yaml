# Three rounds of miniwob.yaml on BrowserGym's training tasks alone, with as many steps a task.
# Then evaluate this agent on miniwob/test, as docs/results.md shows.
name: miniwob-split
recipe: explore
suite: miniwob/train
rounds: 3
stepsPerTask: 70
trainingSteps: 1200
finalSteps: 2400
grounderSteps: 0
baseline: false
