# Trains SmolVLM-256M to act from screenshots alone, by fine-tuning and then GRPO, on the CPU.
# The first run installs the trainer and downloads the model.
name: vlm-learns
recipe: step-grpo
start:
  planner:
    base: HuggingFaceTB/SmolVLM-256M-Instruct
    # A short prompt, a short way to answer, and one tile of four tokens keep the CPU's work down.
    system: ""
    template: "{{instruction}}"
    dialect: ui-tars
    processor:
      do_image_splitting: false
      size: { longest_edge: 128 }
      max_image_size: { longest_edge: 128 }
      image_seq_len: 4
    # So small a picture does not show a point's last two digits.
    pointGrid: 100
lora:
  gpus: 0
  learningRate: 0.0006
  grpoLearningRate: 0.00003
  microBatch: 8
  maxTokens: 40
steps: 1000
batchSize: 4
grpo: { steps: 12, passes: 1, groupSize: 6, failIfFlat: true }
reference:
  suite: miniwob
  tasks: [click-test, focus-text, focus-text-2, identify-shape]
  screenshots: true
  rounds: 1
  stepsPerTask: 600
  trainingSteps: 100
  heldOutSteps: 120
