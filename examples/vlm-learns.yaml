# Trains SmolVLM-256M to act from screenshots alone, by fine-tuning and then GRPO, on the CPU.
# The first run installs the trainer and downloads the model.
name: vlm-learns
recipe: step-grpo
start:
  planner:
    base: HuggingFaceTB/SmolVLM-256M-Instruct
    # No history and no elements: only the screenshot says how far a task has got.
    system: ""
    template: "{{instruction}}"
    dialect: ui-tars
    # One tile of 16 tokens keeps the CPU's work down. On a smaller one, the model hardly sees.
    processor:
      do_image_splitting: false
      size: { longest_edge: 256 }
      max_image_size: { longest_edge: 256 }
      image_seq_len: 16
lora:
  gpus: 0
  learningRate: 0.0006
  grpoLearningRate: 0.00003
  microBatch: 8
  maxTokens: 48
steps: 300
batchSize: 4
grpo: { steps: 8, passes: 1, groupSize: 6, failIfFlat: true }
reference:
  suite: miniwob
  tasks: [identify-shape, login-user, enter-text, click-collapsible, click-test]
  screenshots: true
  rounds: 2
  stepsPerTask: 150
  trainingSteps: 100
  heldOutSteps: 80
