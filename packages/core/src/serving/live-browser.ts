import { z } from "zod";
import { oneLine } from "../common/index.ts";
import { heldWriteSchema } from "../environments/index.ts";
import { actionSchema, finishStatuses } from "../gui/index.ts";
import { instructionSchema } from "./task.ts";

/** A live browser that gets no command for this long is closed. Looking at it does not count. */
export const BROWSER_IDLE_MINUTES = 15;

/** What a member can tell a browser that a worker has open for them. */
export const browserCommandSchema = z.discriminatedUnion("type", [
  z
    .strictObject({ type: z.literal("act"), action: actionSchema })
    .describe("Does what an agent's action does. A `type` without a target types at the caret."),
  z
    .strictObject({ type: z.enum(["approve", "decline"]) })
    .describe("Answers for the writes that are `held`."),
  z
    .strictObject({ type: z.literal("record"), job: oneLine(100), instruction: instructionSchema })
    .describe("Opens the present address afresh, and starts a demonstration there."),
  z
    .strictObject({
      type: z.literal("save"),
      status: z.enum(finishStatuses).default("done"),
      answer: z.string().trim().max(4_000).optional(),
    })
    .describe("Keeps the demonstration, and goes back to where it started."),
  z
    .strictObject({ type: z.literal("reset") })
    .describe("Drops any demonstration, and opens its start under the site's present settings."),
]);
export type BrowserCommand = z.infer<typeof browserCommandSchema>;

export const browserViewSchema = z.object({
  id: z.string(),
  url: z.string(),
  width: z.number(),
  height: z.number(),
  imageHash: z.string(),
  image: z.string().nullable().describe("A data URL. Null if `seen` is already its hash."),
  refusal: z.string().nullable().describe("Why the last command could not be carried out."),
  held: z.array(heldWriteSchema).describe("What the page would send, which waits for an answer."),
  blockedOrigins: z.array(z.string()).describe("Asked for by its pages, and not allowed."),
  demonstration: z
    .object({
      instruction: z.string(),
      steps: z.array(z.object({ action: actionSchema, target: z.string().nullable() })),
      objection: z.string().nullable().describe("Why it cannot be saved."),
    })
    .nullable()
    .describe("The one that is being recorded."),
  closed: z.string().nullable().describe("Why the browser has closed, if it has."),
});
export type BrowserView = z.infer<typeof browserViewSchema>;
