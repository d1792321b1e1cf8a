import type { ActionType } from "../../gui/index.ts";
import { type ActionSyntax, type Repairs, type Statement, Unreadable } from "../dialect.ts";
import { findObjects, isObject, type JsonObject, parseJson } from "./json.ts";
import { chordOf, keysOf } from "./keys.ts";
import { coordinates } from "./numbers.ts";

const SCROLL_PIXELS = 300;

const POINTERS = new Map<string, ActionType>([
  ["left_click", "click"],
  ["click", "click"],
  ["right_click", "right_click"],
  ["double_click", "double_click"],
  ["mouse_move", "hover"],
  ["long_press", "long_press"],
]);
const BUTTONS = new Map<string, Statement>([
  ["back", { type: "back", value: "" }],
  ["home", { type: "home", value: "" }],
  ["menu", { type: "recent", value: "" }],
  ["enter", { type: "key", value: "Enter" }],
]);

function required<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Unreadable("The action's value is missing or wrong.");
  return value;
}

function readCall(call: JsonObject, repairs: Repairs): Statement {
  const place = (key: string): number[] | undefined =>
    call[key] ? coordinates(call[key], repairs) : undefined;
  const text = (key: string): string =>
    required(["string", "number"].includes(typeof call[key]) ? String(call[key]) : undefined);
  const at = place("coordinate");
  const action = String(call.action).toLowerCase();
  const pointer = POINTERS.get(action);
  if (pointer) return { type: pointer, value: "", at };

  switch (action) {
    case "left_click_drag": {
      // With one coordinate, the drag ends there and starts where the mouse is.
      const to = place("coordinate2");
      return { type: "drag", value: "", at: to ? at : place("start_coordinate"), to: to ?? at };
    }
    case "swipe":
      return { type: "scroll", value: "", at: required(at), to: required(place("coordinate2")) };
    case "scroll": {
      const upwards = required(Number(text("pixels")) || undefined) > 0;
      return { type: "scroll", value: upwards ? "up" : "down", at };
    }
    case "type":
      return { type: "type", value: text("text"), at };
    case "key": {
      const keys = [required(call.keys ?? call.text)].flat();
      return { type: "key", value: chordOf(keys.map(String)) };
    }
    case "system_button":
      return required(BUTTONS.get(text("button").toLowerCase()));
    case "open":
      return { type: "open_app", value: text("text") };
    case "wait":
      return { type: "wait", value: "" };
    case "terminate":
      return { type: "finish", value: /^fail/i.test(String(call.status)) ? "impossible" : "done" };
    case "answer":
      return { type: "finish", value: "done", answer: text("text") };
    default:
      throw new Unreadable("The action's type is unknown.");
  }
}

function writeCall({ type, value, at, to, answer }: Statement): JsonObject | undefined {
  const computer = (fields: JsonObject): JsonObject => ({
    name: "computer_use",
    arguments: fields,
  });
  const mobile = (fields: JsonObject): JsonObject => ({ name: "mobile_use", arguments: fields });
  const [pointer] = [...POINTERS].find(([, own]) => own === type) ?? [];
  if (pointer)
    return (type === "long_press" ? mobile : computer)({ action: pointer, coordinate: at });

  switch (type) {
    case "drag":
      return computer({ action: "left_click_drag", coordinate: at, coordinate2: to });
    case "scroll": {
      const pixels = value === "up" ? SCROLL_PIXELS : -SCROLL_PIXELS;
      if (value !== "up" && value !== "down") return undefined;
      return computer({ action: "scroll", pixels, coordinate: at });
    }
    case "type":
      return computer({ action: "type", text: value, coordinate: at });
    case "key":
      return computer({ action: "key", keys: keysOf(value) });
    case "back":
      return mobile({ action: "system_button", button: "Back" });
    case "home":
      return mobile({ action: "system_button", button: "Home" });
    case "recent":
      return mobile({ action: "system_button", button: "Menu" });
    case "open_app":
      return mobile({ action: "open", text: value });
    case "wait":
      return computer({ action: "wait" });
    case "finish":
      if (answer === undefined) {
        return computer({ action: "terminate", status: value === "done" ? "success" : "failure" });
      }
      return value === "done" ? computer({ action: "answer", text: answer }) : undefined;
    default:
      return undefined;
  }
}

/** Qwen's `computer_use` and `mobile_use` functions. */
export const toolCall: ActionSyntax = {
  help: `Answer with one line, "Action: " and the element to act on in words, and then one function call:
<tool_call>
{"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [x, y]}}
</tool_call>
The actions of computer_use are left_click, right_click, double_click, mouse_move (each with coordinate), left_click_drag (from coordinate to coordinate2), type (text), key (keys, a list), scroll (pixels, positive for up), wait, terminate (status: success or failure) and answer (text).
On a phone, call mobile_use: click, long_press (each with coordinate), swipe (the finger, from coordinate to coordinate2), type (text), system_button (button: Back, Home, Menu or Enter), open (text), wait and terminate (status).`,

  read(text, repairs) {
    const start = Math.max(0, text.indexOf("<tool_call>"));
    const calls = findObjects(text.slice(start), repairs)
      .map(({ arguments: given, ...bare }) => {
        if (given === undefined) return bare;
        return typeof given === "string" ? parseJson(given, repairs) : given;
      })
      .filter(isObject)
      .filter((call) => "action" in call);
    const [call] = calls;
    if (!call) return undefined;
    if (calls.length > 1) repairs.add("took the first of several actions");
    const prose = text.slice(0, start);
    const description = (/^Action:(.*)/m.exec(prose)?.[1] ?? prose).trim();
    const statement = readCall(call, repairs);
    return statement.at ? { ...statement, description } : statement;
  },

  write(statement) {
    const call = writeCall(statement);
    const opening = statement.description ? `Action: ${statement.description}\n` : "";
    return call && `${opening}<tool_call>\n${JSON.stringify(call)}\n</tool_call>`;
  },
};
