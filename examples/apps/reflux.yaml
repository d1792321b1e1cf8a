# MagicGUI-RMS on Wagtail. The agent starts from five demonstrations a job, in one wording, and
# then tries the other training wordings by itself, with only the jobs' checkers to judge it.
# It is scored on the test wordings, and on jobs that it was never shown.
name: apps-reflux
recipe: reflux
reference: { suite: apps/wagtail }
rounds: 1
