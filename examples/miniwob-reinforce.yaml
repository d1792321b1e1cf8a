# The agent of miniwob.yaml practises all 125 MiniWoB++ tasks by GRPO. Run that file first.
name: miniwob-reinforce
recipe: reinforce
agent: miniwob
suite: miniwob
groups: 112
# These four were chosen on validation seeds.
iterations: 36
temperature: 2.5
batchSize: 64
grpo: { passes: 2 }
validation: { every: 6, episodes: 3 }
