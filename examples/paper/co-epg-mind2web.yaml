# Co-EPG at the paper's size: Qwen2.5-VL-7B on Multimodal-Mind2Web, three rounds.
# Never run at this size.
#
# Needs one worker with eight 80 GB GPUs, and vLLM serving the base model on a ninth. Before it:
#   tandem import hf:osunlp/Multimodal-Mind2Web --name mind2web
# and register the endpoints that the pools and the reward name: see docs/guides/evaluate.md.
#
# The group of 7, the clip, the KL weight, the temperature and the priors are the paper's, and the
# recipe's defaults. Ours are the batch, the steps, the pools' members, and LoRA with its own rates.
name: co-epg-mind2web
recipe: co-epg
dataset: mind2web
evaluateOn: test_task
protocol: mind2web-point
start:
  planner: { base: Qwen/Qwen2.5-VL-7B-Instruct }
  grounder: { base: Qwen/Qwen2.5-VL-7B-Instruct }
lora: { gpus: 8, microBatch: 2, maxPixels: 2007040 }
pools:
  planners: [pool-planner-a, pool-planner-b, pool-planner-c]
  verifiers: [pool-grounder-a, pool-grounder-b, pool-grounder-c]
reward:
  fixed: [pool-grounder-a, pool-grounder-b]
screenRule: { tileHeight: 1500 }
# The endpoints answer at most about a million times, each on a tile of some 2,500 tokens.
budget: { tokens: 3000000000 }
# Plain fine-tuning beside it would double the training.
baseline: first
rounds: 3
batchSize: 32
# About three epochs of 17,000 plans, and one pass of GRPO over the training steps.
plannerSteps: 1600
grounderSteps: 1600
grpo: { steps: 480, passes: 2 }
