# Learns Wagtail from five demonstrations of each job, all in one wording.
# It is then scored on other records, in wordings that it has never seen.
name: wagtail
recipe: learn-app
suite: apps/wagtail
