# A compact agent teaches itself all 125 MiniWoB++ tasks, with no demonstrations.
# The settings were fixed on validation seeds. docs/results.md has the results.
name: miniwob
recipe: explore
suite: miniwob
rounds: 5
# 70 steps a task here. A suite of few tasks gets up to 600.
stepsPerRound: 8750
stepsPerTask: 600
trainingSteps: 1200
finalSteps: 3000
grounderSteps: 0
