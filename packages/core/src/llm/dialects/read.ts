import { type Plan, toAction } from "../../agents/index.ts";
import { at } from "../../common/index.ts";
import {
  type Action,
  centre,
  type Place,
  type Point,
  placeOf,
  pointerTypes,
  type Screen,
  viewDirection,
} from "../../gui/index.ts";
import { markNumbers } from "../chat/mark-numbers.ts";
import { type Dialect, type Repairs, type Statement, Unreadable } from "./dialect.ts";
import { extentOf, type Frame, fromModel, inAxisOrder } from "./space.ts";
import { requireBarePlace } from "./syntax/bare-place.ts";
import { CLOSED_JSON } from "./syntax/json.ts";
import { readTags } from "./syntax/tags.ts";

/** A point beyond the image by up to this share of its side can only mean the edge. */
const OVERSHOOT = 0.01;
/** No action is this long, and reading stays quick. */
const MOST_CHARACTERS = 50_000;

export const OUTSIDE_IMAGE = "The point lies outside the image.";

export interface AnswerContext {
  dialect: Dialect;
  /** Absent when the screen's size is unknown: numbers then pass as they are. */
  frame?: Frame;
  screen?: Screen;
  /** Where the mouse is, for a click without a place, or a drag that gives only its end. */
  cursor?: Point;
  /** By default an action. A grounder is asked for a place. */
  asked?: "action" | "place";
  /** The token limit or a filter ended the answer. */
  cutOff?: boolean;
}

export interface ParsedAnswer {
  plan?: Plan;
  /** Absent when the answer describes a target without placing it. */
  action?: Action;
  /** The numbers that gave the place, as they were written. */
  numbers?: number[];
  repairs?: string[];
  /** Why there is no plan. */
  unparsable?: string;
}

/** Leaves out a reasoning model's thoughts. */
export function withoutThoughts(text: string): string {
  const end = text.lastIndexOf("</think>");
  if (end >= 0) return text.slice(end + "</think>".length);
  return text.trimStart().startsWith("<think>") ? "" : text;
}

/** What an answer says, in the model's own coordinates. A bare place is a click. */
export function readStatement(
  { dialect, asked = "action", cutOff }: AnswerContext,
  output: string,
  repairs: Repairs,
): Statement {
  const text = withoutThoughts(output);
  if (text.trim() === "") throw new Unreadable("The answer is empty.");
  if (text.length > MOST_CHARACTERS) throw new Unreadable("The answer is too long.");
  // Tags inside a call are only text that is to be typed.
  const opening = /^\s*(?:\{|```|Thought:|Action:)|<tool_call>|<function=|<type>/.exec(text)?.[0];
  const call = opening === "<type>" ? undefined : dialect.actions?.read(text, repairs);
  const said = call ?? readTags(text, repairs);
  if (said) return said;
  const place = dialect.points.read(text, repairs);
  if (!place) throw new Unreadable("The answer holds no action or point.");
  requireBarePlace(text, asked);
  // Prose that breaks off may be a thought whose opening tag was in the prompt.
  if (cutOff && /^\s*\p{L}/u.test(text)) throw new Unreadable("The answer is cut off.");
  return { type: "click", value: "", at: place };
}

/** A point as it is, and a box as its centre. */
export function pairOf(numbers: readonly number[]): Point {
  const first: Point = [at(numbers, 0), at(numbers, 1)];
  return numbers.length === 2 ? first : centre([...first, at(numbers, 2), at(numbers, 3)]);
}

function locate(numbers: readonly number[], frame: Frame | undefined, repairs: Repairs): Point {
  const pair = pairOf(numbers);
  if (!frame) return pair;
  const limits = inAxisOrder(frame.space, extentOf(frame));
  const inside = (axis: 0 | 1): number => {
    const nearest = Math.min(Math.max(pair[axis], 0), limits[axis]);
    if (Math.abs(nearest - pair[axis]) > OVERSHOOT * limits[axis]) {
      throw new Unreadable(OUTSIDE_IMAGE);
    }
    if (nearest !== pair[axis]) repairs.add("moved a point onto the image's edge");
    return nearest;
  };
  return fromModel(frame, [inside(0), inside(1)]);
}

function placeIn(
  said: Statement,
  { frame, screen, cursor }: AnswerContext,
  repairs: Repairs,
): Place {
  if (said.mark !== undefined) {
    const number = said.mark.replace(/^\[|\]$/g, "");
    const mark = markNumbers(screen ?? {}).find((one) => one.number === number);
    if (!mark) throw new Unreadable("The screen has no such mark.");
    return placeOf(mark.element);
  }
  const fromMouse = said.atMouse || (said.type === "drag" && said.to);
  // What was cut off may have been the place.
  const start = fromMouse && !repairs.has(CLOSED_JSON) ? cursor : undefined;
  const point = said.at ? locate(said.at, frame, repairs) : start;
  return { ...(point && { point }), ...(said.element !== undefined && { element: said.element }) };
}

function interpret(said: Statement, setting: AnswerContext, repairs: Repairs): ParsedAnswer {
  const { type, answer } = said;
  if (type === "scroll" && !said.value && said.at && said.to) {
    // A swipe may run off the screen, and only its direction matters.
    const { frame } = setting;
    const unchecked = (numbers: number[]): Point =>
      frame ? fromModel(frame, pairOf(numbers)) : pairOf(numbers);
    const [from, to] = [unchecked(said.at), unchecked(said.to)];
    if (String(from) === String(to)) throw new Unreadable("The swipe does not move.");
    return interpret({ type, value: viewDirection(from, to) }, setting, repairs);
  }

  const place = placeIn(said, setting, repairs);
  const placed = Object.keys(place).length > 0;
  const mustAim = type === "drag" || pointerTypes.some((pointer) => pointer === type);
  const enters = type === "type" || type === "select";
  const description = mustAim || enters ? (said.description ?? "") : "";
  if (mustAim && !placed && !description) throw new Unreadable("The action has no target.");

  const isWord = type === "scroll" || type === "finish";
  const word = said.value.trim().toLowerCase() || (type === "finish" ? "done" : "");
  const hasText = enters || type === "key" || type === "open_app" || type === "navigate";
  const plan: Plan = {
    type,
    description,
    ...(said.destination && { destination: said.destination }),
    value: isWord ? word : hasText ? said.value : "",
    ...(placed && (mustAim || enters) && { intended: place }),
  };
  const end = said.to && { point: locate(said.to, setting.frame, repairs) };
  const action = toAction(plan, place, end);
  if (!action && !description) throw new Unreadable("The action's value is missing or wrong.");
  return {
    plan,
    action: action?.type === "finish" && answer ? { ...action, text: answer } : action,
    numbers: said.mark === undefined ? said.at : [Number(said.mark)],
  };
}

/** Never throws for a model's mistake, and never gives a point that is not on the image. */
export function readAnswer(output: string, setting: AnswerContext): ParsedAnswer {
  const repairs: Repairs = new Set();
  try {
    const reading = interpret(readStatement(setting, output, repairs), setting, repairs);
    return repairs.size > 0 ? { ...reading, repairs: [...repairs] } : reading;
  } catch (error) {
    if (error instanceof Unreadable) return { unparsable: error.message };
    throw error;
  }
}
