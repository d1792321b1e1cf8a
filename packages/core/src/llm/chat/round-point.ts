import { type Box, contains, type Point, type Screen } from "../../gui/index.ts";
import { fromModel, toModel } from "../dialects/space.ts";
import type { Prompt } from "./prompt.ts";
import { PromptScreen } from "./scene.ts";

/**
 * The point to teach for a target: on the prompt's `pointGrid`, or on one twice as fine, if that is
 * still inside `box`. A model that cannot see the last digits would only get noise from them.
 */
export function roundPoint(prompt: Prompt, screen: Screen, point: Point, box: Box): Point {
  const { pointGrid } = prompt;
  if (pointGrid === undefined) return point;
  const { frame } = new PromptScreen(prompt, screen);
  const [first, second] = toModel(frame, point);
  const rounded = [pointGrid, pointGrid / 2].map((step) =>
    fromModel(frame, [step * Math.round(first / step), step * Math.round(second / step)]),
  );
  const [x, y] = point;
  return [
    rounded.find(([across]) => contains(box, [across, y]))?.[0] ?? x,
    rounded.find(([, down]) => contains(box, [x, down]))?.[1] ?? y,
  ];
}
