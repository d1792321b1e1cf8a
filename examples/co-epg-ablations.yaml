# The paper's ablations, three seeds each. Run co-epg.yaml first: it makes the dataset.
name: co-epg-ablations
recipe: co-epg
dataset: co-epg
sweep:
  seeds: [0, 1, 2]
  variants:
    C-DREM: {}
    C-DREM as printed: { reward.weighting: log-probability }
    priors only: { reward.weighting: priors }
    equal weights: { reward.weighting: equal }
    one grounder: { reward.grounders: trained }
    no GRPO: { grpo.steps: 0 }
    end to end: { endToEnd: true }
