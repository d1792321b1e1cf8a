import { z } from "zod";
import { parseFields } from "../files/parse-fields.ts";
import type { FileRecord } from "../files/record.ts";
import type { FileContext, RawStep } from "../format.ts";
import { actionTypeSchema, subsetOf, toAction, toElements, yxSchema } from "./aitw-step.ts";
import { compact, indexSchema, tagsOf } from "./fields.ts";

const recordSchema = z.object({
  episode_id: z.string(),
  step_id: indexSchema,
  instruction: z.string(),
  image_path: z.string().optional(),
  ui_positions: z.array(z.array(z.number())).optional(),
  ui_text: z.array(z.string()).optional(),
  ui_types: z.array(z.string()).optional(),
  result_action_type: actionTypeSchema,
  result_action_text: z.string().optional(),
  result_touch_yx: yxSchema.optional(),
  result_lift_yx: yxSchema.optional(),
  coat_action_desc: z.string().optional(),
});

const PIXEL = { width: 1, height: 1 };
const GRID = { width: 1000, height: 1000 };

/** Android in the Zoo's copy. Its boxes are in pixels, and only the image tells of how many. */
export async function convertAitz(
  { fields, place }: FileRecord,
  context: FileContext,
): Promise<RawStep[]> {
  const record = parseFields(recordSchema, fields, place);
  const screenshot = await context.screenshots.near(record.image_path, place);
  if (!screenshot)
    context.warn("Steps put on a 1000x1000 screen without elements, for want of a size", place);

  const { width, height } = screenshot ?? GRID;
  const annotations = {
    positions: record.ui_positions ?? [],
    texts: record.ui_text,
    types: record.ui_types,
  };
  const action = {
    type: record.result_action_type,
    text: record.result_action_text,
    touch: record.result_touch_yx,
    lift: record.result_lift_yx,
  };
  const subset = subsetOf([record.image_path ?? "", ...context.pathNames]);
  const step = {
    episode: record.episode_id,
    index: record.step_id,
    instruction: record.instruction,
    ...compact({ stepInstruction: record.coat_action_desc, tags: tagsOf({ subset }) }),
    screen: compact({
      width,
      height,
      elements: screenshot && toElements(annotations, PIXEL, place),
    }),
    action: toAction(action, { width, height }, place),
  };
  return [{ step, screenshot }];
}
