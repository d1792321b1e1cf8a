export {
  type AgentSpec,
  agentSpecSchema,
  type Guidance,
  guidanceSchema,
  modelIdsOf,
  type RegisteredAgent,
} from "./agent.ts";
export {
  type Critic,
  type CriticRequest,
  type Critique,
  critiqueSchema,
  isVetoed,
} from "./critic.ts";
export { type Agent, criticise, decide, groundPlans, propose, type Situation } from "./decide.ts";
export { advance, type End } from "./ending.ts";
export {
  type Attempt,
  attemptSchema,
  candidateSchema,
  type Decision,
  type Ending,
  type Episode,
  endings,
  episodeSchema,
  type PlayedStep,
  playedStepSchema,
} from "./episode.ts";
export {
  type Grounder,
  type Grounding,
  type GroundingRequest,
  groundingSchema,
} from "./grounder.ts";
export { hitsTarget, referenceBoxes } from "./hit.ts";
export type { Case, Judge, NoRuling, Ruling } from "./judge.ts";
export { type Label, type LabelSource, labelSchema, negativeTiers } from "./label.ts";
export {
  type BackendName,
  backends,
  compactTraits,
  type ModelFacts,
  type ModelRole,
  type ModelTraits,
  modelRoles,
  type Needs,
  type Role,
  roles,
} from "./model.ts";
export { type Ability, abilities, type Network, networkSchema, withoutSchema } from "./network.ts";
export { earlierSteps, type ObservedStep, observeSteps } from "./observe.ts";
export {
  type EarlierStep,
  MOST_EARLIER_STEPS,
  type Observation,
  observationSchema,
  type Plan,
  type Planner,
  type PlannerOutput,
  type PlanOptions,
  planSchema,
  type SampledOutput,
  type SampleOptions,
  sampledOutputSchema,
} from "./planner.ts";
export { type EpisodeSpec, playEpisode, playOn, policyOf } from "./play.ts";
export type { Policy } from "./policy.ts";
export { isReference, REFERENCE_AGENT, referenceSpec, wordingChoices } from "./reference.ts";
export { playWithRetries } from "./retry.ts";
export {
  breaksRule,
  describeRule,
  EVERY_SITE,
  type Rule,
  ruleSchema,
  rulesFor,
  siteOf,
} from "./rule.ts";
export { solutionPolicy } from "./solution-player.ts";
export { toAction } from "./to-action.ts";
