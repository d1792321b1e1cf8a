# Learns the Django admin from five demonstrations of each job, all in one wording.
# It is then scored on other records, in wordings that it has never seen.
name: django
recipe: learn-app
suite: apps/django
