# Learns Trac from five demonstrations of each job, all in one wording.
# It is then scored on other records, in wordings that it has never seen.
name: trac
recipe: learn-app
suite: apps/trac
