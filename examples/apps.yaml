# Plays the scripted solution of each job on the Django admin, which is installed at first use.
name: apps
recipe: evaluate
agent: reference
suite: apps/django
seeds: [1000000]
