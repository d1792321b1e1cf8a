import type { ActionType } from "../../../gui/index.ts";
import { type Repairs, type Statement, Unreadable } from "../dialect.ts";
import { type JsonObject, namedPair } from "./json.ts";
import { chordOf, keysOf } from "./keys.ts";
import { NO_COUNTERPART, pointerOf, refuseHeldKeys } from "./mouse.ts";
import { coordinates } from "./numbers.ts";

export interface QwenCall {
  name: "computer_use" | "mobile_use";
  arguments: JsonObject;
}

const SCROLL_PIXELS = 300;

const POINTERS = new Map<string, ActionType>([
  ["left_click", "click"],
  ["click", "click"],
  ["click_absolute", "click"],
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

/** The view moves against the finger. */
const VIEW_OF_SWIPE = new Map(
  Object.entries({ up: "down", down: "up", left: "right", right: "left" }),
);

function required<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Unreadable("The action's value is missing or wrong.");
  return value;
}

/** A call that names its target in some way that is not read here does not mean the mouse's place. */
function namesNoTarget({ action: _, button: __, ...given }: JsonObject): boolean {
  return Object.values(given).every((value) => value === undefined || value === null);
}

function statusOf(status = "success"): string {
  if (/^(succe|done|complete|finish)/i.test(status)) return "done";
  return required(/^(fail|impossible|infeasible)/i.test(status) ? "impossible" : undefined);
}

/** The arguments of Qwen's two tools, with what Fara, MAI-UI and Holo add to them. */
export function readCall(call: JsonObject, repairs: Repairs): Statement {
  const place = (given: unknown): number[] | undefined =>
    given ? coordinates(given, repairs) : undefined;
  const optional = (key: string): string | undefined =>
    ["string", "number"].includes(typeof call[key]) ? String(call[key]) : undefined;
  const text = (key: string): string => required(optional(key));
  const at = place(call.coordinate || namedPair(call));
  const direction = optional("direction")?.toLowerCase();
  const action = String(call.action).toLowerCase();
  const pointer = POINTERS.get(action);
  if (pointer)
    return { type: pointerOf(pointer, call), value: "", at, atMouse: namesNoTarget(call) };

  switch (action) {
    case "triple_click":
      repairs.add("took a triple click as a double click");
      return readCall({ ...call, action: "double_click" }, repairs);
    case "left_click_drag":
    case "drag": {
      // With one coordinate, the drag ends there and starts where the mouse is.
      const to = place(call.coordinate2 || call.end_coordinate);
      const start = place(call.start_coordinate);
      return { type: pointerOf("drag", call), value: "", at: start ?? (to && at), to: to ?? at };
    }
    case "swipe":
      if (direction && !call.coordinate2)
        return { type: "scroll", value: required(VIEW_OF_SWIPE.get(direction)), at };
      return { type: "scroll", value: "", at: required(at), to: required(place(call.coordinate2)) };
    case "scroll":
    case "hscroll": {
      refuseHeldKeys(call);
      if (direction) return { type: "scroll", value: direction, at };
      const [positive, negative] = action === "scroll" ? ["up", "down"] : ["right", "left"];
      const isPositive = required(Number(text("pixels")) || undefined) > 0;
      return { type: "scroll", value: isPositive ? positive : negative, at };
    }
    case "type": {
      const submits = /^true$/i.test(String(call.press_enter)) && !text("text").endsWith("\n");
      return { type: "type", value: text("text") + (submits ? "\n" : ""), at };
    }
    case "key": {
      const keys = [required(call.keys ?? call.text)].flat();
      return { type: "key", value: required(chordOf(keys.map(String)) || undefined) };
    }
    case "system_button":
      return required(BUTTONS.get(text("button").toLowerCase()));
    case "open":
      return { type: "open_app", value: text("text") };
    case "visit_url": {
      const url = text("url");
      return { type: "navigate", value: /^(\w+:\/)?\//.test(url) ? url : `https://${url}` };
    }
    case "history_back":
      return { type: "back", value: "" };
    case "pause_and_memorize_fact":
      repairs.add("took a note as a wait");
      return { type: "wait", value: "" };
    case "wait":
      return { type: "wait", value: "" };
    case "terminate":
      return { type: "finish", value: statusOf(optional("status")), answer: optional("answer") };
    case "answer":
      return { type: "finish", value: "done", answer: text("text") };
    case "ask_user":
    case "ask_user_question":
      return {
        type: "finish",
        value: "impossible",
        answer: optional("text") ?? optional("question"),
      };
    case "middle_click":
    case "web_search":
      throw new Unreadable(NO_COUNTERPART);
    default:
      throw new Unreadable("The action's type is unknown.");
  }
}

export function writeCall({ type, value, at, to, answer }: Statement): QwenCall | undefined {
  const computer = (fields: JsonObject): QwenCall => ({
    name: "computer_use",
    arguments: fields,
  });
  const mobile = (fields: JsonObject): QwenCall => ({ name: "mobile_use", arguments: fields });
  const [pointer] = [...POINTERS].find(([, own]) => own === type) ?? [];
  if (pointer)
    return (type === "long_press" ? mobile : computer)({ action: pointer, coordinate: at });

  switch (type) {
    case "drag":
      return computer({ action: "left_click_drag", start_coordinate: at, coordinate: to });
    case "scroll": {
      const action = value === "up" || value === "down" ? "scroll" : "hscroll";
      const pixels = value === "up" || value === "right" ? SCROLL_PIXELS : -SCROLL_PIXELS;
      return computer({ action, pixels, coordinate: at });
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
