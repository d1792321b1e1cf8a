import { InputError } from "@tandem/core/common";
import {
  type Action,
  type Box,
  type Element,
  type Point,
  type Size,
  viewDirection,
} from "@tandem/core/gui";
import { z } from "zod";
import { inReadingOrder, tidy } from "./elements.ts";
import { compact } from "./fields.ts";

/** Between touch and lift, in fractions of the screen. */
const LONGEST_TAP = 0.04;

/** Each type's number, its name in the dataset's own code, and the names in JSON copies. */
const spellings = {
  type: ["3", "type"],
  gesture: ["4", "dual_point", "dual-point gesture"],
  back: ["5", "press_back", "go_back"],
  home: ["6", "press_home", "go_home"],
  enter: ["7", "press_enter", "enter"],
  done: ["10", "status_task_complete", "task_complete"],
  impossible: ["11", "status_task_impossible", "task_impossible"],
};
export const actionTypeSchema = z.enum(Object.values(spellings).flat());

/** `[y, x]`, in fractions of the screen. */
export const yxSchema = z.tuple([z.number(), z.number()]);
type Yx = z.infer<typeof yxSchema>;

interface RecordedAction {
  type: string;
  text: string | undefined;
  touch: Yx | undefined;
  lift: Yx | undefined;
}

export function toAction(
  { type, text = "", touch, lift }: RecordedAction,
  size: Size,
  place: string,
): Action {
  if (spellings.type.includes(type)) return { type: "type", text };
  if (spellings.back.includes(type)) return { type: "back" };
  if (spellings.home.includes(type)) return { type: "home" };
  if (spellings.enter.includes(type)) return { type: "key", keys: "Enter" };
  if (spellings.done.includes(type)) return { type: "finish", status: "done" };
  if (spellings.impossible.includes(type)) return { type: "finish", status: "impossible" };

  // Recorded fingers stray a little past the edge; -1 stands for no point, and pixels are far beyond.
  if (!touch || !lift || [...touch, ...lift].some((value) => value <= -1 || value >= 2)) {
    throw InputError.at(place, "a gesture needs its touch and lift, each as (y, x) from 0 to 1.");
  }
  const from: Point = [touch[1], touch[0]];
  const to: Point = [lift[1], lift[0]];
  return Math.hypot(to[0] - from[0], to[1] - from[1]) <= LONGEST_TAP
    ? { type: "click", point: [from[0] * size.width, from[1] * size.height] }
    : { type: "scroll", direction: viewDirection(from, to) };
}

interface Annotations {
  /** `[y, x, height, width]` each. */
  positions: readonly (readonly number[])[];
  texts: readonly string[] | undefined;
  types: readonly string[] | undefined;
}

/** `scale` is the size in pixels of one unit of the positions. */
export function toElements(
  { positions, texts, types }: Annotations,
  scale: Size,
  place: string,
): Element[] {
  const elements = positions.map((position, index) => {
    if (position.length !== 4)
      throw InputError.at(place, `annotation ${index} is not (y, x, height, width).`);
    const [y = 0, x = 0, height = 0, width = 0] = position;
    const box: Box = [
      x * scale.width,
      y * scale.height,
      (x + width) * scale.width,
      (y + height) * scale.height,
    ];
    const icon = /^ICON_(.+)/i.exec(types?.[index] ?? "")?.[1];
    return compact({
      role: icon ? "img" : "text",
      text: tidy(texts?.[index]),
      label: icon?.toLowerCase().replaceAll("_", " "),
      box,
    });
  });
  return inReadingOrder(elements);
}

const SUBSET = /(?<![a-z])(general|google_?apps|install|single|web_?shopping)(?![a-z])/;

/** The records do not say which of the five subsets they are in, but their paths do. */
export function subsetOf(names: readonly string[]): string | undefined {
  const word = SUBSET.exec(names.join("/").toLowerCase().replaceAll("-", "_"))?.[1];
  return word?.replace(/^(google|web)_?/, "$1_");
}
