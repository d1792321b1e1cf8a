# MagicGUI-RMS on MiniWoB++ steps: verdicts flow back to the agent and to the critic.
#
# This is the paper's situation: few demonstrations, ten steps a task, and much self-play.
# With plenty of demonstrations there is little left to gain: see docs/results.md.
name: reflux
recipe: reflux
demonstrations: 10
rounds: 2
rules:
  - { kind: before, first: textbox, target: submit }
  - { kind: before, first: textbox, target: login }
  - { kind: before, first: textbox, target: search button }
reference:
  suite: miniwob/train
  rounds: 4
  stepsPerTask: 75
  trainingSteps: 400
  heldOutSteps: 60
