# One whole Co-EPG round with a small vision-language model, on the CPU.
#
# It checks the machinery and is too short to measure anything. It fails if no plan is verified, or
# if every GRPO group is flat. The first run installs the trainer and downloads the model.
name: vlm-smoke
recipe: co-epg
start:
  planner:
    base: HuggingFaceTB/SmolVLM-256M-Instruct
    # Short prompts, and one tile of four tokens, keep the CPU's work down.
    system: ""
    template: "{{instruction}}"
    processor: &one-tile
      do_image_splitting: false
      size: { longest_edge: 128 }
      max_image_size: { longest_edge: 128 }
      image_seq_len: 4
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
  maxTokens: 32
rounds: 1
plannerSteps: 14
grounderSteps: 10
batchSize: 2
samples: 1
# The planner soon knows its few plans by heart, and cooler samples would make most groups flat.
temperature: 1.2
grpo: { steps: 2, passes: 1, groupSize: 4, failIfFlat: true }
reference:
  tasks: [click-button]
  screenshots: true
  rounds: 1
  stepsPerTask: 30
  trainingSteps: 10
  heldOutSteps: 10
