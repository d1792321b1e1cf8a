# Learns TiddlyWiki from five demonstrations of each job, all in one wording.
# It is then scored on other records, in wordings that it has never seen.
name: tiddlywiki
recipe: learn-app
suite: apps/tiddlywiki
