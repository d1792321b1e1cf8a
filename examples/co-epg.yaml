# A small run of Co-EPG, on steps that it finds on four MiniWoB++ tasks.
# apps/co-epg.yaml has it on a real app.
name: co-epg
recipe: co-epg
reference:
  tasks: [click-button, click-checkboxes, enter-password, login-user]
  suite: miniwob
  rounds: 2
rounds: 2
plannerSteps: 100
grounderSteps: 100
grpo: { steps: 20 }
