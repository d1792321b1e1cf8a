# Explores the Django admin with no tasks or demonstrations, and is then scored on its jobs.
# Change `suite` to learn another app.
name: discover
recipe: discover
suite: apps/django
