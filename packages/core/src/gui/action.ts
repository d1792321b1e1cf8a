import { z } from "zod";
import { type Point, pointSchema } from "./geometry.ts";

const target = { point: pointSchema.optional(), element: z.string().optional() };

export const pointerTypes = [
  "click",
  "double_click",
  "right_click",
  "long_press",
  "hover",
] as const;

/** The way the view moves: `down` shows what is below. */
export const directions = ["up", "down", "left", "right"] as const;
export type Direction = (typeof directions)[number];

export const headings: Record<Direction, Point> = {
  up: [0, -1],
  down: [0, 1],
  left: [-1, 0],
  right: [1, 0],
};

export const finishStatuses = ["done", "impossible"] as const;

export const actionSchema = z.discriminatedUnion("type", [
  z.object({ type: z.enum(pointerTypes), ...target }),
  z.object({ type: z.enum(["type", "select"]), text: z.string(), ...target }),
  z.object({
    type: z.literal("scroll"),
    direction: z.enum(directions),
    point: pointSchema.optional(),
  }),
  z.object({ type: z.literal("drag"), point: pointSchema, to: pointSchema }),
  z.object({ type: z.literal("key"), keys: z.string() }),
  z.object({ type: z.enum(["open_app", "navigate"]), text: z.string() }),
  z.object({ type: z.enum(["back", "home", "recent", "wait"]) }),
  z.object({
    type: z.literal("finish"),
    status: z.enum(finishStatuses),
    text: z.string().optional(),
  }),
]);
export type Action = z.infer<typeof actionSchema>;
/** How an agent ends an episode. `impossible` gives up, and `text` is its answer or its reason. */
export type Finish = Extract<Action, { type: "finish" }>;
export type ActionType = Action["type"];

export const actionTypes = [
  ...pointerTypes,
  "type",
  "select",
  "scroll",
  "drag",
  "key",
  "open_app",
  "navigate",
  "back",
  "home",
  "recent",
  "wait",
  "finish",
] as const satisfies readonly ActionType[];

/** What an action says besides its type and its place, as text. Empty when there is nothing. */
export function actionValue(action: Action): string {
  if (action.type === "finish") return action.status;
  if (action.type === "scroll") return action.direction;
  if (action.type === "key") return action.keys;
  return "text" in action ? action.text : "";
}

export const isGivingUp = (action: Action): boolean =>
  action.type === "finish" && action.status === "impossible";
