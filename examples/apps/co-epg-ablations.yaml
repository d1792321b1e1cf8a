# The paper's ablations of co-epg.yaml, whose stages this reuses, and a planner without skills.
name: apps-co-epg-ablations
recipe: co-epg
reference: { suite: apps/wagtail }
plannerSteps: 40
grounderSteps: 100
batchSize: 16
grpo: { steps: 20 }
sweep:
  variants:
    C-DREM: {}
    C-DREM as printed: { reward.weighting: log-probability }
    priors only: { reward.weighting: priors }
    equal weights: { reward.weighting: equal }
    one grounder: { reward.grounders: trained }
    no GRPO: { grpo.steps: 0 }
    end to end: { endToEnd: true }
    no skills: { skills: false, plannerSteps: 150 }
