import { type ActionType, actionTypes } from "../../../gui/index.ts";
import { type Repairs, type Statement, Unreadable } from "../dialect.ts";
import { coordinates } from "./numbers.ts";

export function actionTypeOf(name: unknown): ActionType {
  const spelt = String(name).trim().toLowerCase().replace(/[ -]/g, "_");
  const type = actionTypes.find((known) => known === spelt);
  if (!type) throw new Unreadable("The action's type is unknown.");
  return type;
}

export function readTag(text: string, name: string): string | undefined {
  const start = text.indexOf(`<${name}>`);
  if (start < 0) return undefined;
  const end = text.indexOf(`</${name}>`, start);
  if (end < 0) throw new Unreadable("The answer is cut off.");
  return text.slice(start + name.length + 2, end);
}

/** Co-EPG's `<plan>`, `<type>` and `<value>`, with our tags for places. Every dialect reads them. */
export function readTags(text: string, repairs: Repairs): Statement | undefined {
  const type = readTag(text, "type");
  if (type === undefined) return undefined;
  const place = (name: string): number[] | undefined => {
    const given = readTag(text, name)?.trim();
    return given ? coordinates(given, repairs) : undefined;
  };
  return {
    type: actionTypeOf(type),
    value: readTag(text, "value") ?? "",
    description: readTag(text, "plan")?.trim(),
    destination: readTag(text, "destination")?.trim(),
    at: place("point"),
    to: place("to"),
    mark: readTag(text, "mark")?.trim() || undefined,
    answer: readTag(text, "answer"),
  };
}

export function writeTags(statement: Statement): string {
  const { type, value, description = "", destination, at, to, mark, answer } = statement;
  const optional = { destination, mark, point: at && `(${at})`, to: to && `(${to})`, answer };
  return Object.entries({ plan: description, type, value, ...optional })
    .flatMap(([name, body]) => (body === undefined ? [] : `<${name}>${body}</${name}>`))
    .join("");
}

const TYPES = `TYPE is one of click, double_click, right_click, long_press, hover, type, select, scroll, drag, key, navigate, back, wait, finish, and on phones open_app, home, recent.
VALUE is the text to type or select, the way the view scrolls (up, down, left, right), the keys (as in Control+a), the address or app, or for finish done or impossible. Otherwise it is empty.`;

/** With `points`, the planner is also asked where its target is. */
export function tagsHelp(points?: readonly string[]): string {
  const place = points ? `<point>(${points})</point>` : "";
  const end = points
    ? `<to>(${points})</to>`
    : "<destination>where it ends, in words</destination>";
  return `Answer in this form and with nothing else:
<plan>TARGET</plan><type>TYPE</type><value>VALUE</value>${place}
TARGET describes the element to act on, so that someone who sees only the screen can find it. It is empty if the action has no target.
${TYPES}
For a drag, add ${end}.`;
}
