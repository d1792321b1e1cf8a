# One whole Co-EPG round with a small vision-language model, on the CPU.
#
# It checks the machinery and is too short to measure anything. It fails if no plan is verified, or
# if every GRPO group is flat. The first run installs the trainer and downloads the model.
name: vlm-smoke
recipe: co-epg
start:
  planner:
    base: HuggingFaceTB/SmolVLM-256M-Instruct
    # Short prompts and one small tile keep the CPU's work down.
    system: ""
    template: "{{instruction}}"
    processor: &one-tile
      { do_image_splitting: false, max_image_size: { longest_edge: 256 }, image_seq_len: 16 }
  grounder:
    base: HuggingFaceTB/SmolVLM-256M-Instruct
    system: ""
    template: "Point at {{description}}"
    processor: *one-tile
lora:
  gpus: 0
  rank: 8
  alpha: 16
  learningRate: 0.002
  grpoLearningRate: 0.0001
  microBatch: 4
  maxTokens: 40
rounds: 1
# A planner that trains much longer repeats itself, and its groups come out flat.
plannerSteps: 14
grounderSteps: 10
batchSize: 2
samples: 1
grpo: { steps: 4, passes: 1, groupSize: 4, failIfFlat: true }
reference:
  tasks: [click-button]
  screenshots: true
  rounds: 1
  stepsPerTask: 40
  trainingSteps: 10
  heldOutSteps: 12
