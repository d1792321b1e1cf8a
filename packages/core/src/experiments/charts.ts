/** What each chart shows and how to read it, by its title. A run's page has them in this order: outcomes first. */
const meanings = {
  "Success while exploring":
    "The share of each round's new seeds that were solved. “First try” is the agent by itself, and should rise. “Any try” includes what searching found.",
  "Held-out step success":
    "The share of right actions on steps that were not trained on. The band is its 95% interval.",
  "On validation data":
    "The scores that decide whether a round's new agent or critic replaces the one before.",
  "Plan purity":
    "The share of written plans that led grounders to the right target, and of steps that have such a plan. Higher is better.",
  "Plan diversity":
    "How many different verified plans a step has. With more, the models learn from more wordings.",
  "Episode reward":
    "What episodes earned in training, less the cost of harm. “Mean over tasks” counts each task once, as it was last played, and should rise. “Episodes played” may not, since play moves to the tasks that are not yet learned.",
  "Validation reward":
    "The same on seeds that are never trained on, with the agent's best choices. The planner at the highest point is kept.",
  "Training loss":
    "How far a model's choices are from the steps that it learns. It should fall, and may jump where a new training begins. Only a score on unseen work shows that the model got better.",
  "GRPO reward": "The mean reward of the plans sampled in training, from 0 to 1. It should rise.",
  "Flat groups":
    "The share of groups whose plans or episodes all earned the same, so that none had a lead to learn from. “All right” grows as the planner learns. Many “all wrong” mean that it needs a better start.",
  "GRPO KL":
    "How far the planner has moved from where GRPO began. A slow rise is usual, and a steep one suggests too high a learning rate.",
  "Clipped ratios":
    "The share of plans or actions whose update was cut short, because their probability had already moved as far as one batch may move it.",
  "Critic reward":
    "The mean reward of the critic's sampled verdicts while it is reinforced. It should rise.",
  "Critic calibration":
    "Of the actions to which the critic gave a score, the share that were right. On the diagonal, its scores can be read as probabilities.",
};

export type ChartTitle = keyof typeof meanings;

/** A stored run may have a chart that no code draws any more. */
export const chartMeanings: ReadonlyMap<string, string> = new Map(Object.entries(meanings));

export function inReadingOrder<Chart extends { title: string }>(charts: readonly Chart[]): Chart[] {
  const titles = Object.keys(meanings);
  return charts.toSorted((a, b) => titles.indexOf(a.title) - titles.indexOf(b.title));
}
