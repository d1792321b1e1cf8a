import { liveScreenSchema } from "@tandem/core/gui";
import { logLevels } from "@tandem/db";
import { z } from "zod";

const assignmentSchema = z.object({
  operation: z.string(),
  stageKey: z.string(),
  requestKey: z.string(),
  /** Its key allows for the browser and the tasks that it plays. */
  mayPlay: z.boolean(),
  /** The sites on which a place is held for it. */
  sites: z.array(z.string()),
  input: z.unknown(),
  devices: z.array(z.string()),
});
export type JobAssignment = z.infer<typeof assignmentSchema>;

/** From the queue's process to a runner. */
export const runnerCommandSchema = z.discriminatedUnion("kind", [
  assignmentSchema.extend({ kind: z.literal("run") }),
  z.object({ kind: z.literal("abort") }),
  /** To stop where it loses nothing, if it has such a point, and go back to the queue. */
  z.object({ kind: z.literal("yield") }),
]);
export type RunnerCommand = z.infer<typeof runnerCommandSchema>;

/** From a runner to the queue's process. */
export const runnerMessageSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("pulse") }),
  z.object({ kind: z.literal("progress"), fraction: z.number() }),
  z.object({ kind: z.literal("screen"), shown: liveScreenSchema }),
  z.object({ kind: z.literal("log"), level: z.enum(logLevels), message: z.string() }),
  z.object({ kind: z.literal("waiting"), isWaiting: z.boolean() }),
  z.object({ kind: z.literal("yielded") }),
  z.object({ kind: z.literal("done"), output: z.unknown() }),
  z.object({
    kind: z.literal("failed"),
    message: z.string(),
    stack: z.string().optional(),
    /** Bad input is not tried again, and an outage of the database costs no attempt. */
    blame: z.enum(["input", "outage", "unknown"]),
  }),
]);
export type RunnerMessage = z.infer<typeof runnerMessageSchema>;
export type JobOutcome = Extract<RunnerMessage, { kind: "done" | "yielded" | "failed" }>;
export type JobUpdate = Exclude<RunnerMessage, JobOutcome>;
