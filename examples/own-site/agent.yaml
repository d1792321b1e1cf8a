# Learns the Depot example from its demonstrations, and is scored on values that it has never seen.
# It needs the site, the suite and the recordings of docs/guides/own-site.md.
name: depot
recipe: learn-app
suite: depot
demonstrations: depot-demonstrations
