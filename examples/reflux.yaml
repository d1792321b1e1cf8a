# A small run of MagicGUI-RMS, on three jobs of Trac. apps/reflux.yaml has a whole app.
name: reflux
recipe: reflux
reference:
  suite: apps/trac
  tasks: [comment, reassign, change-priority]
