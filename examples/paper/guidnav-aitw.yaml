# GuidNav at the paper's size: a 7B critic guides a hosted policy on Android in the Wild.
# Never run at this size.
#
# Needs one worker with four 80 GB GPUs. Before it, import AitW as `aitw`, and register the policy
# as the planner endpoint `policy`, with marks on its screenshots and pointing by itself.
#
# Three candidates a step are the paper's. Ours are the subset, the base model, the batch
# and the steps.
name: guidnav-aitw
recipe: train-critic
dataset: aitw
protocol: aitw
# Of AitW's 5.69 million steps. A training job takes no more than 20,000.
subset: { train: 20000, heldOut: 3000 }
# The policy answers 5 times a training step and 11 times a held-out one, at an assumed 2,000 tokens.
budget: { tokens: 300000000 }
start:
  planner: { model: policy }
  critic: { base: Qwen/Qwen2.5-VL-7B-Instruct }
endToEnd: true
plannerSteps: 0
lora: { gpus: 4, microBatch: 2 }
demonstrations: 0
candidates: 3
negatives: [moderate]
batchSize: 32
criticSteps: 2000
reinforceSteps: 0
