export { NO_FEATURE } from "./batch.ts";
export { CompactCritic } from "./critic.ts";
export { EntailmentModel } from "./encoder/entailment-model.ts";
export { plannerExamples } from "./examples.ts";
export { type FineTuneOptions, fineTune, type TrainedCompactModel } from "./fine-tune.ts";
export { CompactGrounder } from "./grounder.ts";
export { LoadedModel } from "./inference.ts";
export { Learner, type TrainingExample } from "./learner.ts";
export {
  type CompactModel,
  createModel,
  fromOnnx,
  parameterCount,
  toOnnx,
  withFeatures,
} from "./model.ts";
export { floatTensor } from "./onnx/graph.ts";
export { encodeModel, loadRuntime, OnnxSession } from "./onnx/session.ts";
export { CompactPlanner } from "./planner.ts";
export { type PlanGroup, type ReinforceOptions, reinforce } from "./reinforce.ts";
export { learnSkills } from "./skills/learning/learn.ts";
export type { Skill } from "./skills/skill.ts";
export { withMap, withSkills } from "./skills/with-skills.ts";
export { rewordingOf, templateOf } from "./skills/wording/template.ts";
export type { CriticTrainingOptions } from "./train-critic.ts";
export { trainCritic } from "./train-critic.ts";
export { TrainingSet } from "./training-set.ts";
export { type UpdateOptions, update } from "./update.ts";
