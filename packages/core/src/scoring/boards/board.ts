import { z } from "zod";
import { at } from "../../common/index.ts";
import {
  kindOf,
  type LiveProtocolName,
  liveProtocols,
  type Suite,
} from "../../environments/index.ts";
import { describeScreenRule, LIVE_SCREEN_RULE } from "../../heuristics/index.ts";

const protocol = { protocol: z.string(), protocolVersion: z.number().int() };

export const levels = ["high", "low"] as const;
export type Level = (typeof levels)[number];

/** All that two results must share to be ranked together. */
export const boardSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("suite"),
    suite: z.string(),
    /** The hash of an own or a worker's suite, since its name may pass to other tasks. */
    suiteHash: z.string().optional(),
    ...protocol,
    attempts: z.number().int(),
    /** How the lab's own agents are shown a large page. Absent where pages hold only their task. */
    screenRule: z.string().optional(),
  }),
  z.object({
    kind: z.literal("dataset"),
    dataset: z.string(),
    split: z.string(),
    ...protocol,
    level: z.enum(levels),
    /** How screens were cut down for the model. Null when they were shown whole. */
    screenRule: z.string().nullable(),
  }),
]);
export type Board = z.infer<typeof boardSchema>;

export function suiteBoard(
  { name, hash, tasks }: Suite,
  protocol: LiveProtocolName,
  attempts = 1,
): Board {
  const hasLargePages = !kindOf(at(tasks, 0)).taskOnlyViewport;
  return {
    kind: "suite",
    suite: name,
    ...(hash && { suiteHash: hash }),
    protocol,
    protocolVersion: liveProtocols[protocol].version,
    attempts,
    ...(hasLargePages && { screenRule: describeScreenRule(LIVE_SCREEN_RULE) }),
  };
}
