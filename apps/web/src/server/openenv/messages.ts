import { FIRST_TEST_SEED, FIRST_VALIDATION_SEED } from "@tandem/core/environments";
import { actionSchema } from "@tandem/core/gui";
import { snapshotOf, type Turn, turnSchema } from "@tandem/core/serving";
import { z } from "zod";
import { startSchema } from "../api/routers/outside-episodes.ts";

// What OpenEnv 0.10's client sends over its WebSocket, and what it reads.

/** Python's clients send None for whatever is not set. */
function withoutNulls(given: unknown): unknown {
  if (!(given instanceof Object) || Array.isArray(given)) return given;
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
}

/** Every test seed, ranked or not, draws from the wordings that a leaderboard holds out. */
const TEST_SEED = `is ranked or kept for tests from ${FIRST_TEST_SEED} on. To train, send seed % ${FIRST_VALIDATION_SEED}.`;

/** It takes no `entry`, so every episode is practice. */
const resetSchema = startSchema.pick({ task: true }).extend({
  seed: z.int().nonnegative().lt(FIRST_TEST_SEED, TEST_SEED).optional(),
  screenshots: z.boolean().default(false),
  // A training plays millions, which would fill the lab's storage.
  keep: z.boolean().default(false),
  episode_id: z.string().max(255).optional(),
});
export type Reset = z.infer<typeof resetSchema>;

export const messageSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("reset"),
    data: z.preprocess(withoutNulls, resetSchema).prefault({}),
  }),
  z.object({ type: z.literal("step"), data: z.preprocess(withoutNulls, actionSchema) }),
  z.object({ type: z.literal("state") }),
  z.object({ type: z.literal("close") }),
]);

export const observationSchema = turnSchema.omit({ done: true, reward: true }).extend({
  text: z.string().describe("The screen, a line for each element. A `ref` is an element's id."),
  rawReward: turnSchema.shape.reward,
});

export const stateSchema = z.object({
  episode_id: z.string().nullable().describe("The one given to `reset`, or else the lab's."),
  step_count: z.int(),
});
export type State = z.infer<typeof stateSchema>;

export interface StepResult {
  observation: z.infer<typeof observationSchema>;
  reward: number;
  done: boolean;
}

/** The reward is what a leaderboard counts. A raw one may pay more for giving up than for trying. */
export function resultOf({ done, reward: rawReward, ...turn }: Turn): StepResult {
  const observation = { ...turn, text: snapshotOf(turn.screen), rawReward };
  return { observation, reward: turn.success ? 1 : 0, done };
}

export type Reply =
  | { type: "observation"; data: StepResult }
  | { type: "state"; data: State }
  | { type: "error"; data: { message: string; code: string } };
