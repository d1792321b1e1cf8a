import { describe, expect, it } from "vitest";
import { readPlan } from "../../chat/planner.ts";
import { defaultPrompt } from "../../chat/prompt.ts";
import { writeToolCall } from "./tool-dialect.ts";

const observation = {
  instruction: "Save",
  history: [{ type: "hover", point: [7, 7] }],
  screen: { width: 2000, height: 500, image: "a" },
};
const read = (api, text, more) =>
  readPlan(defaultPrompt("planner", { dialect: `${api}-computer`, points: true }), observation, {
    text,
    ...more,
  });
const call = (name, given = {}) => writeToolCall({ name, arguments: given });
const [point, to] = [
  [200, 100],
  [1000, 250],
];
const key = (keys) => ({ type: "key", keys });
const stop = { type: "finish", status: "impossible", text: expect.stringContaining("It pays.") };

const pixels = { x: 200, y: 100 };
const thousandths = { x: 100, y: 200 };
it.each([
  ["anthropic", "left_click", { coordinate: point }, { type: "click", point }],
  ["anthropic", "left_click", { coordinate: null }, { type: "click", point: [7, 7] }],
  ["anthropic", "mouse_move", { coordinate: point }, { type: "hover", point }],
  [
    "anthropic",
    "left_click_drag",
    { start_coordinate: point, coordinate: to },
    { type: "drag", point, to },
  ],
  [
    "anthropic",
    "scroll",
    { scroll_direction: "left", scroll_amount: 3 },
    { type: "scroll", direction: "left" },
  ],
  ["anthropic", "key", { text: "ctrl+BackSpace" }, key("Control+Backspace")],
  ["anthropic", "key", { text: "Page_Down" }, key("PageDown")],
  [
    "anthropic",
    "type",
    { text: "\n</tool_call>\u2028" },
    { type: "type", text: "\n</tool_call>\u2028" },
  ],
  ["anthropic", "screenshot", {}, { type: "wait" }],
  ["openai", "click", { ...pixels, button: "left", keys: null }, { type: "click", point }],
  ["openai", "click", { ...pixels, button: "right" }, { type: "right_click", point }],
  ["openai", "click", { ...pixels, button: "back" }, { type: "back" }],
  ["openai", "double_click", pixels, { type: "double_click", point }],
  ["openai", "move", pixels, { type: "hover", point }],
  [
    "openai",
    "drag",
    { path: [pixels, { x: 1, y: 1 }, { x: 1000, y: 250 }] },
    { type: "drag", point, to },
  ],
  [
    "openai",
    "scroll",
    { ...pixels, scroll_x: 2, scroll_y: -90 },
    { type: "scroll", direction: "up", point },
  ],
  ["openai", "keypress", { keys: ["CTRL", "A"] }, key("Control+a")],
  ["openai", "keypress", { keys: ["ARROWLEFT"] }, key("ArrowLeft")],
  ["openai", "click", { ...pixels, pending_safety_checks: [{ message: "It pays." }] }, stop],
  ["gemini", "click", thousandths, { type: "click", point }],
  ["gemini", "click_at", thousandths, { type: "click", point }],
  [
    "gemini",
    "type_text_at",
    { ...thousandths, text: "a", press_enter: true },
    { type: "type", text: "a\n", point },
  ],
  ["gemini", "type", { text: "a" }, { type: "type", text: "a" }],
  ["gemini", "scroll_document", { direction: "down" }, { type: "scroll", direction: "down" }],
  [
    "gemini",
    "drag_and_drop",
    { ...thousandths, destination_x: 500, destination_y: 500 },
    { type: "drag", point, to },
  ],
  [
    "gemini",
    "drag_and_drop",
    { start_x: 100, start_y: 200, end_x: 500, end_y: 500 },
    { type: "drag", point, to },
  ],
  ["gemini", "key_combination", { keys: "control+a" }, key("Control+a")],
  ["gemini", "hotkey", { keys: ["ctrl", "c"] }, key("Control+c")],
  ["gemini", "press_key", { key: "Enter" }, key("Enter")],
  ["gemini", "go_back", {}, { type: "back" }],
  ["gemini", "navigate", { url: "http://a.test/" }, { type: "navigate", text: "http://a.test/" }],
  ["gemini", "open_web_browser", {}, { type: "wait" }],
  [
    "gemini",
    "click",
    {
      ...thousandths,
      safety_decision: { decision: "require_confirmation", explanation: "It pays." },
    },
    stop,
  ],
])("reads %s's %s %j", (api, name, given, action) => {
  expect(read(api, `Next.\n${call(name, given)}`).action).toEqual(action);
});

it.each([
  ["anthropic", "left_click", { coordinate: point, text: "shift" }],
  ["anthropic", "left_mouse_down", {}],
  ["anthropic", "scroll", { scroll_direction: "up", scroll_amount: 3, text: "ctrl" }],
  ["openai", "drag", { path: [pixels, { x: 1, y: 1 }], keys: ["SHIFT"] }],
  ["gemini", "drag_and_drop", { end_x: 500, end_y: 500 }],
  ["anthropic", "left_click", { coordinate: [3000, 100] }],
  ["openai", "click", { ...pixels, button: "wheel" }],
  ["openai", "click", { ...pixels, button: "left", keys: ["CTRL"] }],
  ["openai", "click", { button: "left" }],
  ["openai", "drag", { path: [pixels] }],
  ["openai", "scroll", { ...pixels, scroll_x: 0, scroll_y: 0 }],
  ["openai", "keypress", { keys: [] }],
  ["gemini", "mouse_down", thousandths],
  ["gemini", "drag_and_drop", thousandths],
  ["gemini", "search", {}],
])("takes no action for %s's %s %j", (api, name, given) => {
  expect(read(api, call(name, given))).toEqual({
    output: call(name, given),
    unparsable: expect.any(String),
  });
});

it("takes the first call that acts", () => {
  const batch = [call("screenshot"), call("type", { text: "a" }), call("wait")].join("\n");
  expect(read("openai", batch)).toMatchObject({
    action: { type: "type", text: "a" },
    repairs: ["took the first of several actions"],
  });
});

describe("an answer without a call", () => {
  it.each([
    ["It is at (200, 100).", "done", "It is at (200, 100)."],
    ["**IMPOSSIBLE**: no such order.", "impossible", "no such order."],
  ])("ends the task: %s", (answer, status, text) => {
    expect(read("anthropic", answer).action).toEqual({ type: "finish", status, text });
  });

  it("does not, if it is cut off or empty", () => {
    expect(read("anthropic", "I will", { cutOff: true }).unparsable).toBe("The answer is cut off.");
    expect(read("anthropic", "").unparsable).toBe("The answer is empty.");
  });
});
