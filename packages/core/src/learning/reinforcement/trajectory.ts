import { z } from "zod";
import {
  attemptSchema,
  type Observation,
  observationSchema,
  playedStepSchema,
  type SampledOutput,
  sampledOutputSchema,
} from "../../agents/index.ts";
import { at, groupBy } from "../../common/index.ts";

const actionSchema = playedStepSchema.extend({
  ...sampledOutputSchema.shape,
  reward: z.number().optional().describe("The critic's score, where a critic rewards steps."),
  advantage: z.number(),
});

const outcomeSchema = attemptSchema.extend({
  return: z.number().describe("The checker's reward, at least 0, less the cost of harm."),
  advantage: z.number(),
});

const assignment = { task: z.string(), seed: z.number().int(), instruction: z.string() };

/** A group without what only the update needs. */
export const shownGroupSchema = z.object({
  ...assignment,
  trajectories: z.array(outcomeSchema.extend({ steps: z.array(actionSchema) })),
});
export type ShownGroup = z.infer<typeof shownGroupSchema>;

/** An episode whose actions were drawn at random, each with what the planner drew it from. */
const trajectorySchema = outcomeSchema.extend({
  steps: z.array(
    actionSchema.extend({
      observation: observationSchema,
      /** The keys of the actions that it was to pass over. */
      avoid: z.array(z.string()),
    }),
  ),
});
export type Trajectory = z.infer<typeof trajectorySchema>;

/** Trajectories of one task and seed, which GRPO compares with each other. */
export const trajectoryGroupSchema = z.object({
  ...assignment,
  trajectories: z.array(trajectorySchema),
});
export type TrajectoryGroup = z.infer<typeof trajectoryGroupSchema>;

/** What stands for a stored group in a stage's output and a run's report. */
export const groupSummarySchema = z.object({
  task: z.string(),
  seed: z.number().int(),
  returns: z.array(z.number()),
  flat: z.boolean().describe("Its returns are all equal."),
  blob: z.string(),
});
export type GroupSummary = z.infer<typeof groupSummarySchema>;

/** The actions that were drawn for one observation. */
export interface StepGroup {
  observation: Observation;
  avoid: readonly string[];
  samples: (SampledOutput & { advantage: number })[];
}

/** A group's steps. Those that its trajectories share, such as the first, are then read only once. */
export function stepGroupsOf({ trajectories }: TrajectoryGroup): StepGroup[] {
  const alike = groupBy(
    trajectories.flatMap(({ steps }) => steps),
    ({ observation, avoid }) => JSON.stringify([observation, avoid]),
  );
  return [...alike.values()].map((steps) => ({
    observation: at(steps, 0).observation,
    avoid: at(steps, 0).avoid,
    samples: steps.map((step) => ({
      ...sampledOutputSchema.parse(step),
      advantage: step.advantage,
    })),
  }));
}
