# GuidNav with plenty of demonstrations. Run guidnav.yaml first: it makes the dataset.
name: guidnav-demonstrations
recipe: train-critic
dataset: guidnav
demonstrations: 0
rules:
  - { kind: before, first: textbox, target: submit }
  - { kind: before, first: textbox, target: login }
  - { kind: before, first: textbox, target: search button }
