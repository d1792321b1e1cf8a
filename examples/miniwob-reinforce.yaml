# The agent of miniwob.yaml practises all 125 MiniWoB++ tasks by GRPO. Run that file first.
# It takes under 30 minutes on two cores.
name: miniwob-reinforce
recipe: reinforce
agent: miniwob
suite: miniwob
iterations: 24
groups: 112
# Larger than usual, so that an iteration still takes only a few gradient steps.
batchSize: 96
validation: { every: 6, episodes: 3 }
