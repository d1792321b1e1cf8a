# MagicGUI-RMS at full size: a 7B agent and critic, a hosted judge, two rounds of reflux.
# Never run at this size.
#
# Needs one worker with eight 80 GB GPUs, and vLLM serving the base model on a ninth. Before it,
# import AndroidControl as `androidcontrol`, and register the judge endpoint `judge`.
#
# The tiers of negatives, the critic's two phases and the two rounds are the paper's. Ours are the
# dataset, the base model, the batch and the steps, so its figures do not compare with the paper's.
name: reflux-androidcontrol
recipe: reflux
dataset: androidcontrol
protocol: androidcontrol-box
# The demonstrations and two rounds' judged steps then fit the 20,000 that a training job takes.
subset: { train: 35000 }
# The judge answers about 17,000 times, at an assumed 3,000 tokens each.
budget: { tokens: 60000000 }
start:
  planner: { base: Qwen/Qwen2.5-VL-7B-Instruct }
  critic: { base: Qwen/Qwen2.5-VL-7B-Instruct }
endToEnd: true
lora: { gpus: 8, microBatch: 2 }
judge: { kind: endpoint, model: judge, share: 0.2 }
demonstrations: 5000
rounds: 2
batchSize: 32
plannerSteps: 500
criticSteps: 1000
reinforceSteps: 200
