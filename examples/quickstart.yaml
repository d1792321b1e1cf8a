# An agent teaches itself twelve MiniWoB++ tasks, with no demonstrations.
name: quickstart
recipe: explore
suite: miniwob/quick
