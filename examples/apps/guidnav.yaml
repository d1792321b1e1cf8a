# GuidNav on Wagtail. The planner has five demonstrations a job, in one wording. Its critic also
# learns from the planner's own tries. Both play the test wordings, and jobs that were never shown.
name: apps-guidnav
recipe: train-critic
reference: { suite: apps/wagtail }
