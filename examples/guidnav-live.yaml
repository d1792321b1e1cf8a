# The agent of guidnav.yaml in the browser: plain and guided, with one attempt and with three.
name: guidnav-live
recipe: evaluate
agent: guidnav
suite: miniwob/train
screenshots: false
sweep:
  values:
    attempts: [1, 3]
