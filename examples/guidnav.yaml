# A small run of GuidNav, on three jobs of Trac. apps/guidnav.yaml has a whole app.
name: guidnav
recipe: train-critic
reference:
  suite: apps/trac
  tasks: [comment, reassign, change-priority]
