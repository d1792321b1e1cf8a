import {
  type Action,
  actionValue,
  centre,
  elementOf,
  type Point,
  type Screen,
} from "../../gui/index.ts";
import type { Dialect, Statement } from "./dialect.ts";
import { type Frame, toModel } from "./space.ts";
import { writeTags } from "./syntax/tags.ts";

/** An action's own point, or else the centre of its element. */
export function aimOf(action: Action, { elements = [] }: Screen): Point | undefined {
  if ("point" in action && action.point) return action.point;
  const box = elementOf(action, elements)?.box;
  return box && centre(box);
}

/** An action in a model's coordinates. */
export function statementOf(action: Action, frame: Frame, screen: Screen = {}): Statement {
  const point = aimOf(action, screen);
  return {
    type: action.type,
    value: actionValue(action),
    at: point && toModel(frame, point),
    to: action.type === "drag" ? toModel(frame, action.to) : undefined,
    answer: action.type === "finish" ? action.text : undefined,
  };
}

/** In the dialect's own syntax, or in tags where that has no such action. */
export function writeStatement({ actions }: Dialect, statement: Statement): string {
  return actions?.write(statement) ?? writeTags(statement);
}
