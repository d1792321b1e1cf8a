# GuidNav at the paper's size: a 7B critic guides a hosted policy on Android in the Wild. Never run.
#
# Needs one worker with four 80 GB GPUs. Before it, import AitW as `aitw`, and register the policy
# as the planner endpoint `policy`, with marks on its screenshots and pointing by itself. The policy
# is paid for: it answers three times on each training and held-out step.
#
# Three candidates a step are the paper's. Ours are the base model, the batch and the steps.
name: guidnav-aitw
recipe: train-critic
dataset: aitw
protocol: aitw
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
