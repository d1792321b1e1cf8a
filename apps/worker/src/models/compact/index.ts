export { CompactApprentice } from "./apprentice.ts";
export { CompactCritic } from "./critic.ts";
export { fineTune, type Trained } from "./fine-tune.ts";
export { CompactGrounder } from "./grounder.ts";
export { LoadedModel } from "./inference.ts";
export { type CompactModel, createModel, fromOnnx, parameterCount, toOnnx } from "./model.ts";
export { CompactPlanner } from "./planner.ts";
export { type Reinforcing, type RewardedGroup, reinforce } from "./reinforce.ts";
export { trainCritic } from "./train-critic.ts";
