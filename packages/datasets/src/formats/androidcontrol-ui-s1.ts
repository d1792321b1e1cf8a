import { type Action, boxSchema, directions, pointSchema } from "@tandem/core/gui";
import { z } from "zod";
import { parseFields } from "../files/parse-fields.ts";
import type { FileRecord } from "../files/record.ts";
import type { FileContext, RawStep } from "../format.ts";
import { compact } from "./fields.ts";

const boxes = { candidate_bbox: z.array(boxSchema).optional() };

const checkSchema = z.discriminatedUnion("action", [
  z.object({ action: z.enum(["click", "long_press"]), coordinate: pointSchema, ...boxes }),
  z.object({ action: z.enum(["type", "open"]), text: z.string(), ...boxes }),
  z.object({ action: z.literal("swipe"), direction: z.enum(directions), ...boxes }),
  z.object({ action: z.literal("system_button"), button: z.enum(["back", "home"]), ...boxes }),
  z.object({ action: z.literal("wait"), ...boxes }),
]);

// `action_content` is not used: its sideways swipes run the opposite way to its upright ones.
const episodeSchema = z.object({
  episode_id: z.string(),
  goal: z.string(),
  steps: z.array(
    z.object({
      check_options: checkSchema,
      screenshot: z.string().optional(),
      step_instruction: z.string().optional(),
    }),
  ),
});

/** AndroidControl as UI-S1 publishes it: candidate boxes in place of trees. */
export async function convertUiS1(
  { fields, place }: FileRecord,
  context: FileContext,
): Promise<RawStep[]> {
  const { episode_id, goal, steps } = parseFields(episodeSchema, fields, place);
  const drafts: RawStep[] = [];
  for (const [index, { check_options, screenshot, step_instruction }] of steps.entries()) {
    const candidates = check_options.candidate_bbox;
    const target = candidates?.length ? { boxes: candidates } : undefined;
    const step = {
      episode: episode_id,
      index,
      instruction: goal,
      action: toAction(check_options),
      ...compact({ stepInstruction: step_instruction, target }),
    };
    drafts.push({ step, screenshot: await context.screenshots.near(screenshot, place) });
  }
  return drafts;
}

function toAction(check: z.infer<typeof checkSchema>): Action {
  switch (check.action) {
    case "click":
    case "long_press":
      return { type: check.action, point: check.coordinate };
    case "type":
      return { type: "type", text: check.text };
    case "open":
      return { type: "open_app", text: check.text };
    case "swipe":
      return { type: "scroll", direction: check.direction };
    case "system_button":
      return { type: check.button };
    case "wait":
      return { type: "wait" };
  }
}
