# A compact agent teaches itself all 125 MiniWoB++ tasks, with no demonstrations.
# The settings were fixed on validation seeds. docs/miniwob.md has the results.
name: miniwob
recipe: explore
suite: miniwob
rounds: 7
stepsPerTask: 400
stepsPerRound: 8750
partialCredit: true
trainingSteps: 1200
finalSteps: 3000
grounderSteps: 0
