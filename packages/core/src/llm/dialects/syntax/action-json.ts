import { type ActionSyntax, type Statement, Unreadable } from "../dialect.ts";
import { isPlainClick } from "./bare-place.ts";
import { findObjects } from "./json.ts";
import { pointerOf } from "./mouse.ts";
import { coordinates } from "./numbers.ts";
import { actionTypeOf } from "./tags.ts";

const VALUE_FIELDS: Partial<Record<Statement["type"], string>> = {
  type: "text",
  select: "text",
  open_app: "text",
  navigate: "text",
  scroll: "direction",
  key: "keys",
  finish: "status",
};

const asText = (given: unknown): string | undefined =>
  typeof given === "string" || typeof given === "number" ? String(given) : undefined;

/** Tandem's own action, as JSON. It may name a `mark`, and describe its `target`. */
export const actionJson: ActionSyntax = {
  help: `Answer with one JSON object and nothing else. It is one of:
{"target": "the element, in words", "type": "click", "point": [x, y]} (also double_click, right_click, long_press, hover)
{"target": "the field, in words", "type": "type", "text": "...", "point": [x, y]} (also select)
{"type": "scroll", "direction": "down"} (the way the view moves: up, down, left, right)
{"type": "drag", "point": [x, y], "to": [x, y]}
{"type": "key", "keys": "Control+a"}
{"type": "navigate", "text": "an address"} (also open_app)
{"type": "back"} (also home, recent, wait)
{"type": "finish", "status": "done", "text": "an answer, if one was asked for"} (or impossible)
Where elements are numbered, give "mark": NUMBER in place of "point".`,

  read(text, repairs) {
    const objects = findObjects(text, repairs).filter((one) => "type" in one || "mark" in one);
    const [fields] = objects;
    if (!fields) return undefined;
    if (new Set(objects.map((one) => JSON.stringify(one))).size > 1) {
      throw new Unreadable("The answer gives several actions.");
    }
    if (!("type" in fields) && !isPlainClick(fields))
      throw new Unreadable("The action's type is unknown.");
    const named = actionTypeOf(fields.type ?? "click");
    const type = named === "click" ? pointerOf(named, fields) : named;
    const valueField = VALUE_FIELDS[type];
    const value = valueField ? asText(fields[valueField]) : "";
    if (value === undefined) throw new Unreadable("The action's value is missing or wrong.");
    return {
      type,
      value,
      description: asText(fields.target),
      at: fields.point ? coordinates(fields.point, repairs) : undefined,
      to: fields.to ? coordinates(fields.to, repairs) : undefined,
      mark: asText(fields.mark),
      element: asText(fields.element),
      answer: type === "finish" ? asText(fields.text) : undefined,
    };
  },

  write({ type, value, description, at, to, mark, answer }) {
    const valueField = VALUE_FIELDS[type];
    return JSON.stringify({
      target: description || undefined,
      type,
      ...(valueField && { [valueField]: value }),
      ...(answer !== undefined && { text: answer }),
      mark: mark === undefined ? undefined : Number(mark),
      point: at,
      to,
    });
  },
};
