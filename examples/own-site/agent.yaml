# Learns the Depot example from its demonstrations, then practises on seeds of its own.
# It needs the site, the suite and the recordings of docs/guides/own-site.md.
name: depot
recipe: explore
suite: depot
demonstrations: depot-demonstrations
rounds: 2
stepsPerTask: 100
