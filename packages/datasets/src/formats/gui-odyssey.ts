import {
  type Action,
  boxSchema,
  type Point,
  pointSchema,
  type Size,
  type Target,
  viewDirection,
} from "@tandem/core/gui";
import { z } from "zod";
import { parseFields } from "../files/parse-fields.ts";
import { type Format, hasFields, type RawStep } from "../format.ts";
import { compact, indexSchema, pixelsSchema, tagsOf } from "./fields.ts";

/** Coordinates run from 0 to this, on both axes. */
const GRID = 1000;

const keyActions = { KEY_HOME: "home", KEY_BACK: "back", KEY_APPSELECT: "recent" } as const;
const keySchema = z.enum(["KEY_HOME", "KEY_BACK", "KEY_APPSELECT"]);
const pointsSchema = z.array(pointSchema).min(1);

const common = {
  step: indexSchema,
  screenshot: z.string().optional(),
  low_level_instruction: z.string().optional(),
  sam2_bbox: z.union([boxSchema, z.tuple([])]).optional(),
};
const stepSchema = z.discriminatedUnion("action", [
  z.object({
    ...common,
    action: z.literal("CLICK"),
    info: z.union([keySchema, pointsSchema, pointSchema]),
  }),
  z.object({
    ...common,
    action: z.literal("LONG_PRESS"),
    info: z.union([pointsSchema, pointSchema]),
  }),
  z.object({ ...common, action: z.literal("SCROLL"), info: z.tuple([pointSchema, pointSchema]) }),
  z.object({ ...common, action: z.enum(["TYPE", "TEXT"]), info: z.string() }),
  z.object({ ...common, action: z.enum(["COMPLETE", "INCOMPLETE"]) }),
]);
type RecordedStep = z.infer<typeof stepSchema>;

const episodeSchema = z.object({
  episode_id: z.string(),
  device_info: z.object({ w: pixelsSchema, h: pixelsSchema, device_name: z.string().optional() }),
  task_info: z.object({ instruction: z.string(), category: z.string().optional() }),
  steps: z.array(stepSchema),
});

export const guiOdyssey: Format = {
  defaultProtocol: "gui-odyssey",
  recognises: (fields) => hasFields(fields, "device_info", "task_info", "steps"),
  splitLists: ["random", "task", "device", "app"].map((splitRule) => ({
    file: `${splitRule}_split.json`,
    tags: { splitRule },
  })),

  open:
    ({ screenshots }) =>
    async ({ fields, place }) => {
      const { episode_id, device_info, task_info, steps } = parseFields(
        episodeSchema,
        fields,
        place,
      );
      const size = { width: device_info.w, height: device_info.h };
      const drafts: RawStep[] = [];
      for (const recorded of steps) {
        const step = {
          episode: episode_id,
          index: recorded.step,
          instruction: task_info.instruction,
          screen: size,
          action: toAction(recorded, size),
          ...compact({
            stepInstruction: recorded.low_level_instruction,
            tags: tagsOf({ category: task_info.category, device: device_info.device_name }),
            target: targetOf(recorded, size),
          }),
        };
        drafts.push({ step, screenshot: await screenshots.near(recorded.screenshot, place) });
      }
      return drafts;
    },
};

function toPixels([x = 0, y = 0]: readonly number[], { width, height }: Size): Point {
  return [(x * width) / GRID, (y * height) / GRID];
}

function toAction(recorded: RecordedStep, size: Size): Action {
  switch (recorded.action) {
    case "CLICK":
    case "LONG_PRESS": {
      if (typeof recorded.info === "string") return { type: keyActions[recorded.info] };
      const type = recorded.action === "CLICK" ? "click" : "long_press";
      return { type, point: toPixels(recorded.info.flat(), size) };
    }
    case "SCROLL":
      return { type: "scroll", direction: viewDirection(...recorded.info) };
    case "TYPE":
    case "TEXT":
      return { type: "type", text: recorded.info };
    case "COMPLETE":
      return { type: "finish", status: "done" };
    case "INCOMPLETE":
      return { type: "finish", status: "impossible" };
  }
}

function targetOf({ sam2_bbox }: RecordedStep, size: Size): Target | undefined {
  if (!sam2_bbox?.length) return undefined;
  return { boxes: [[...toPixels(sam2_bbox, size), ...toPixels(sam2_bbox.slice(2), size)]] };
}
