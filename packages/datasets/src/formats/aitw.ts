import { chunk } from "@tandem/core/common";
import { z } from "zod";
import { parseFields } from "../files/parse-fields.ts";
import type { FileRecord } from "../files/record.ts";
import { type FileContext, type Format, hasFields, type RawStep } from "../format.ts";
import type { Screenshot } from "../screenshots.ts";
import { actionTypeSchema, subsetOf, toAction, toElements, yxSchema } from "./aitw-step.ts";
import { convertAitz } from "./aitz.ts";
import { bytesSchema, compact, indexSchema, pixelsSchema, tagsOf } from "./fields.ts";

const recordSchema = z.object({
  episode_id: z.string(),
  step_id: indexSchema,
  goal_info: z.string(),
  "image/width": pixelsSchema,
  "image/height": pixelsSchema,
  "image/encoded": z.union([z.tuple([bytesSchema]), z.string()]).optional(),
  "image/ui_annotations_positions": z
    .union([z.array(z.number()), z.array(z.array(z.number()))])
    .optional(),
  "image/ui_annotations_text": z.array(z.string()).optional(),
  "image/ui_annotations_ui_types": z.array(z.string()).optional(),
  "results/action_type": actionTypeSchema,
  "results/type_action": z.string().optional(),
  "results/yx_touch": yxSchema.optional(),
  "results/yx_lift": yxSchema.optional(),
});

export const aitw: Format = {
  defaultProtocol: "aitw",
  recognises: (fields) =>
    hasFields(fields, "episode_id", "step_id") &&
    ("goal_info" in fields || "result_action_type" in fields),
  splitLists: [{ file: "standard.json" }, { file: "splits.json" }],
  open: (context) => (record) =>
    ("result_action_type" in record.fields ? convertAitz : convertStep)(record, context),
};

async function convertStep(
  { fields, place }: FileRecord,
  context: FileContext,
): Promise<RawStep[]> {
  const record = parseFields(recordSchema, fields, place);
  const size = { width: record["image/width"], height: record["image/height"] };
  const annotations = {
    positions: chunk(record["image/ui_annotations_positions"]?.flat() ?? [], 4),
    texts: record["image/ui_annotations_text"],
    types: record["image/ui_annotations_ui_types"],
  };
  const action = {
    type: record["results/action_type"],
    text: record["results/type_action"],
    touch: record["results/yx_touch"],
    lift: record["results/yx_lift"],
  };
  const step = {
    episode: record.episode_id,
    index: record.step_id,
    instruction: record.goal_info,
    ...compact({ tags: tagsOf({ subset: subsetOf(context.pathNames) }) }),
    screen: { ...size, elements: toElements(annotations, size, place) },
    action: toAction(action, size, place),
  };
  return [{ step, screenshot: await screenshotOf(record, place, context) }];
}

/** Despite its name, `image/encoded` holds raw pixels. Copies put an image or a path there. */
async function screenshotOf(
  {
    "image/encoded": encoded,
    "image/width": width,
    "image/height": height,
  }: z.infer<typeof recordSchema>,
  place: string,
  { screenshots }: FileContext,
): Promise<Screenshot | undefined> {
  if (!Array.isArray(encoded)) return screenshots.near(encoded, place);
  const [pixels] = encoded;
  const channels = pixels.length / (width * height);
  return channels === 1 || channels === 3 || channels === 4
    ? screenshots.raw({ pixels, width, height, channels }, place)
    : screenshots.from(pixels, place);
}
