import type { ActionType, Point } from "../../gui/index.ts";
import type { Space } from "./space.ts";

/** What an answer says, still in the model's own coordinates. */
export interface Statement {
  type: ActionType;
  /** As `actionValue` gives it. A scroll with `at` and `to` but no value is a finger's swipe. */
  value: string;
  /** The target, in words. */
  description?: string;
  destination?: string;
  /** Two numbers for a point, or four for a box. */
  at?: number[];
  to?: number[];
  /** Without `at`, it acts where the mouse is. */
  atMouse?: boolean;
  mark?: string;
  element?: string;
  /** The text with which a task is finished. */
  answer?: string;
}

/** A model's mistake. The message is the same for all of its kind, so that failures can be counted. */
export class Unreadable extends Error {
  override readonly name = "Unreadable";
}

/** Collects what had to be mended. */
export type Repairs = Set<string>;

/** A way to spell whole actions. */
export interface ActionSyntax {
  /** Tells a planner how to answer. */
  help: string;
  /** For a system message: the actions as the family was shown them, and how then to ask for one. */
  tools?: { describe(extent: Point): string; help: string };
  /** Nothing when the text is not in this syntax at all. */
  read(text: string, repairs: Repairs): Statement | undefined;
  /** Nothing when the syntax has no such action. */
  write(statement: Statement): string | undefined;
}

/** A way to spell one place. */
export interface PointSyntax {
  /** Two numbers or four. Nothing when the text holds no place. */
  read(text: string, repairs: Repairs): number[] | undefined;
  /** Takes letters too, to show a model the form. */
  write(pair: Point | [string, string]): string;
}

/** A call that an API carries apart from the text. */
export interface ToolCall {
  name: string;
  arguments: Record<string, unknown>;
  /** Gemini gives these two with a call, and wants them back with it. */
  id?: string;
  signature?: string;
}

export interface Dialect {
  space: Space;
  points: PointSyntax;
  /** Absent for models that only point. They plan in Tandem's tags. */
  actions?: ActionSyntax;
  /** How many the family's own agent is shown besides the present one. */
  earlierScreenshots?: number;
  /** For a provider's computer-use tool. */
  tool?: {
    /** The call that the first screenshot answers. Without one, it comes with the task. */
    opening?: ToolCall;
    /** An answer's words, and the one call of it that is carried out. */
    split(output: string): { text: string; call?: ToolCall };
  };
}
