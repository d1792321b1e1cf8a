# Co-EPG on Wagtail, from five demonstrations a job, beside plain fine-tuning. The planner's skills
# choose its actions, so its network has only to learn how to describe a target.
name: apps-co-epg
recipe: co-epg
reference: { suite: apps/wagtail }
plannerSteps: 40
grounderSteps: 100
batchSize: 16
grpo: { steps: 20 }
