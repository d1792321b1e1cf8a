import { isUtf8 } from "node:buffer";
import { InputError } from "@tandem/core/common";
import {
  type Action,
  contains,
  directions,
  type Element,
  elementAt,
  type Target,
} from "@tandem/core/gui";
import { z } from "zod";
import { parseFields } from "../files/parse-fields.ts";
import type { FileRecord } from "../files/record.ts";
import { type FileContext, type Format, hasFields, type RawStep } from "../format.ts";
import { decodeForest, nodeSchema, treeElements } from "./android-tree.ts";
import { convertUiS1 } from "./androidcontrol-ui-s1.ts";
import { bytesSchema, compact, pixelsSchema } from "./fields.ts";

const actionSchema = z.discriminatedUnion("action_type", [
  z.object({ action_type: z.enum(["click", "long_press"]), x: z.number(), y: z.number() }),
  z.object({ action_type: z.literal("scroll"), direction: z.enum(directions) }),
  z.object({ action_type: z.literal("open_app"), app_name: z.string() }),
  z.object({ action_type: z.literal("input_text"), text: z.string() }),
  z.object({ action_type: z.enum(["navigate_home", "navigate_back", "wait"]) }),
]);

const episodeSchema = z.object({
  episode_id: z.string(),
  goal: z.string(),
  actions: z.array(actionSchema),
  step_instructions: z.array(z.string()).optional(),
  screenshots: z.array(z.union([bytesSchema, z.string()])).optional(),
  screenshot_widths: z.array(pixelsSchema).optional(),
  screenshot_heights: z.array(pixelsSchema).optional(),
  accessibility_trees: z.array(z.unknown()).optional(),
});
const identitySchema = episodeSchema.pick({ episode_id: true, goal: true, actions: true });
const treeSchema = z.array(nodeSchema);

export const androidControl: Format = {
  defaultProtocol: "androidcontrol-box",
  recognises: (fields) =>
    hasFields(fields, "episode_id", "goal") && ("actions" in fields || "steps" in fields),
  identify({ fields, place }) {
    if ("steps" in fields) return undefined;
    const { episode_id, goal, actions } = parseFields(identitySchema, fields, place);
    return JSON.stringify([episode_id, decodeGoal(goal), actions]);
  },
  splitLists: [{ file: "splits.json" }],
  subsplitLists: [{ file: "test_subsplits.json" }, { file: "test-subsplits.json" }],
  open: (context) => (record) =>
    ("steps" in record.fields ? convertUiS1 : convertEpisode)(record, context),
};

/** The screen after the last action has no action of its own, so it is no step. */
async function convertEpisode(
  { fields, place }: FileRecord,
  context: FileContext,
): Promise<RawStep[]> {
  const episode = parseFields(episodeSchema, fields, place);
  const { actions, step_instructions = [] } = episode;
  if (step_instructions.length > 0 && step_instructions.length !== actions.length) {
    throw InputError.at(
      place,
      `has ${actions.length} actions but ${step_instructions.length} step_instructions.`,
    );
  }
  const instruction = decodeGoal(episode.goal);
  const drafts: RawStep[] = [];
  for (const [index, recorded] of actions.entries()) {
    const action = toAction(recorded);
    const elements = readTree(episode.accessibility_trees?.[index], `${place}, tree ${index}`);
    const width = episode.screenshot_widths?.[index];
    const height = episode.screenshot_heights?.[index];
    const step = {
      episode: episode.episode_id,
      index,
      instruction,
      screen: compact({ width, height, elements }),
      action,
      ...compact({ stepInstruction: step_instructions[index], target: targetOf(action, elements) }),
    };
    drafts.push({
      step,
      screenshot: await context.screenshots.from(episode.screenshots?.[index], place),
    });
  }
  return drafts;
}

function readTree(tree: unknown, place: string): Element[] {
  if (tree instanceof Uint8Array) return treeElements(decodeForest(tree, place));
  return treeElements(parseFields(treeSchema, tree ?? [], place));
}

/** Some JSON copies hold the goal's bytes in base64. A goal in words has spaces, and that has none. */
function decodeGoal(goal: string): string {
  const bytes = Buffer.from(goal, "base64");
  const isEncoded = bytes.toString("base64") === goal && isUtf8(bytes) && bytes.includes(" ");
  return isEncoded ? bytes.toString() : goal;
}

function toAction(action: z.infer<typeof actionSchema>): Action {
  switch (action.action_type) {
    case "click":
    case "long_press":
      return { type: action.action_type, point: [action.x, action.y] };
    case "scroll":
      return { type: "scroll", direction: action.direction };
    case "open_app":
      return { type: "open_app", text: action.app_name };
    case "input_text":
      return { type: "type", text: action.text };
    case "navigate_home":
      return { type: "home" };
    case "navigate_back":
      return { type: "back" };
    case "wait":
      return { type: "wait" };
  }
}

/** Every element under the point is a candidate, and the smallest is the positive. */
function targetOf(action: Action, elements: readonly Element[]): Target | undefined {
  const point = "point" in action ? action.point : undefined;
  const id = point && elementAt(elements, point)?.id;
  if (!point || id === undefined) return undefined;
  return {
    boxes: elements.flatMap(({ box }) => (box && contains(box, point) ? [box] : [])),
    elements: [id],
  };
}
