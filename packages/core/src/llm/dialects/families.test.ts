import { describe, expect, it } from "vitest";
import { dialectNames, dialects } from "./dialects.ts";
import { readAnswer } from "./read.ts";
import { frameOf } from "./space.ts";

// Neither factor resizes a side of this length.
const SIDE = 896;
const screen = { elements: [{ id: "7", box: [100, 100, 200, 140] }] };
function read(name, text, more = {}) {
  const dialect = dialects[name];
  const frame = frameOf(dialect.space, [0, 0, SIDE, SIDE]);
  return readAnswer(text, { dialect, frame, screen, ...more });
}
const json = (fields) =>
  `<tool_call>\n${JSON.stringify({ name: "computer_use", arguments: fields })}\n</tool_call>`;
const xml = (fields) =>
  `<tool_call>\n<function=computer_use>\n${Object.entries(fields)
    .map(([name, value]) => `<parameter=${name}>\n${value}\n</parameter>\n`)
    .join("")}</function>\n</tool_call>`;
const [middle, quarter] = [
  [448, 448],
  [224, 224],
];
const scroll = (direction, point) => ({ type: "scroll", direction, point });

describe.each(["qwen3-vl", "qwen3.5"])("%s", (name) => {
  it.each([
    [xml({ action: "scroll", coordinate: "[500, 500]", pixels: -5 }), scroll("down", middle)],
    [
      xml({ action: "right_click", coordinate: "[500,500]" }),
      { type: "right_click", point: middle },
    ],
    [
      xml({ action: "key", keys: '["ctrl", "page_down"]' }),
      { type: "key", keys: "Control+PageDown" },
    ],
    [
      `I will type.\n${xml({ action: "type", text: " [02134] <type>x</type>\n" })}`,
      { type: "type", text: " [02134] <type>x</type>\n" },
    ],
    [
      "<function=computer_use><parameter=action>terminate</parameter><parameter=status>failure</parameter></function>",
      { type: "finish", status: "impossible" },
    ],
    [json({ action: "hscroll", pixels: 5 }), scroll("right")],
    [
      json({ action: "triple_click", coordinate: [500, 500] }),
      { type: "double_click", point: middle },
    ],
    [json({ action: "swipe", direction: "up", coordinate: [500, 500] }), scroll("down", middle)],
    [json({ action: "swipe", direction: "left" }), scroll("right")],
    [
      json({ action: "drag", start_coordinate: [250, 250], end_coordinate: [500, 500] }),
      { type: "drag", point: quarter, to: middle },
    ],
    ['<answer>{"coordinate": [500, 500]}</answer>', { type: "click", point: middle }],
  ])("reads %j", (text, action) => {
    expect(read(name, text).action).toEqual(action);
  });

  it("reads a cut-off call rightly or not at all", () => {
    const text = xml({ action: "scroll", coordinate: "[500, 500]", pixels: -50 });
    for (let length = 0; length < text.length; length++)
      expect([undefined, scroll("down", middle)]).toContainEqual(
        read(name, text.slice(0, length)).action,
      );
  });
});

it.each([
  [
    json({ action: "visit_url", url: "example.com/a" }),
    { type: "navigate", text: "https://example.com/a" },
  ],
  [json({ action: "history_back" }), { type: "back" }],
  [
    json({ action: "type", text: "hats", coordinate: middle, press_enter: true }),
    { type: "type", text: "hats\n", point: middle },
  ],
  [json({ action: "type", text: "hats", press_enter: false }), { type: "type", text: "hats" }],
  ['{"x": 448, "y": 448}', { type: "click", point: middle }],
  ['{"action": "click_absolute", "x": 448, "y": 448}', { type: "click", point: middle }],
  [
    "## Action:\nClick Save.\n\n## Code:\n```python\npyautogui.click(x=448, y=448)\n```",
    { type: "click", point: middle },
  ],
  ["pyautogui.click(448, 448, button='right')", { type: "right_click", point: middle }],
  ["pyautogui.click(x=448, y=448, clicks=2)", { type: "double_click", point: middle }],
  ["pyautogui.scroll(-3, x=448, y=448)", scroll("down", middle)],
  ["pyautogui.moveTo(448, 448)\npyautogui.scroll(-3)", scroll("down", middle)],
  [
    "pyautogui.write(message='it\\'s (1, 2) {\"a\": 1}\\n')",
    { type: "type", text: 'it\'s (1, 2) {"a": 1}\n' },
  ],
  ["pyautogui.hotkey('ctrl', 'a')", { type: "key", keys: "Control+a" }],
  ["pyautogui.hotkey(['ctrl', 'a'])", { type: "key", keys: "Control+a" }],
  ["pyautogui.press('enter')", { type: "key", keys: "Enter" }],
  [
    "pyautogui.moveTo(224, 224)\npyautogui.dragTo(448, 448, button='left')",
    { type: "drag", point: quarter, to: middle },
  ],
  ['computer.terminate(status="success")', { type: "finish", status: "done" }],
])("qwen2.5-vl reads its fine-tunes' %j", (text, action) => {
  expect(read("qwen2.5-vl", text).action).toEqual(action);
});

it("clicks where the mouse is, if a call gives no place", () => {
  const { action } = read("qwen2.5-vl", json({ action: "left_click" }), { cursor: quarter });
  expect(action).toEqual({ type: "click", point: quarter });
});

it.each([
  json({ action: "left_click", point: [500, 300] }),
  json({ action: "left_click", x: 500 }),
  '<tool_call>\n{"name": "computer_use", "arguments": {"action": "left_click"',
  "pyautogui.click('save.png')",
])("does not click where the mouse is for %j", (text) => {
  expect(read("qwen2.5-vl", text, { cursor: quarter })).toEqual({ unparsable: expect.any(String) });
});

it("takes no place from prose that the token limit ended", () => {
  const { unparsable } = read("qwen3.5", "I could click (500, 300), but first", { cutOff: true });
  expect(unparsable).toBe("The answer is cut off.");
});

it.each([
  ["scroll(start_box='(500,800)', end_box='(500,200)')", scroll("down")],
  ["hotkey(key='page down')", { type: "key", keys: "PageDown" }],
  ["hotkey(key='ctrl + arrow left')", { type: "key", keys: "Control+ArrowLeft" }],
  ["hotkey(hotkey='ctrl c')", { type: "key", keys: "Control+c" }],
  ["press(key='enter')", { type: "key", keys: "Enter" }],
  ["call_user()", { type: "finish", status: "impossible" }],
  ["navigate_back()", { type: "back" }],
])("ui-tars reads %s", (call, action) => {
  expect(read("ui-tars", `Thought: Go on.\nAction: ${call}`).action).toEqual(action);
});

describe.each(dialectNames)("%s", (name) => {
  it.each([
    xml({ action: "scroll", coordinate: "[500, 300]" }),
    xml({ action: "fly", coordinate: "[500, 300]" }),
    json({ action: "middle_click", coordinate: [500, 300] }),
    json({ action: "left_click", coordinate: [500, 300], text: "ctrl" }),
    "pyautogui.mouseDown(500, 300)",
    "pyautogui.middleClick(500, 300)",
    "Action: fly(start_box='(500,300)')",
    "LONG_PRESS <point>[[500, 300]]</point>",
    "FLY [500, 300]",
    "swipe(500,800),(500,200)",
    "<action>scroll</action><point>500 300</point>",
    "I will now scroll down at (500, 300).",
    "Double-click the icon at (500, 300).",
    "(500, 300) scroll down",
    '{"action": "fly", "point": [500, 300], "point_2d": [500, 300]}',
    '{"action": "type", "mark": 7}',
    '{"mark": 7, "text": "hats"}',
    '{"type": "fly", "point": [500, 300], "point_2d": [500, 300]}',
    '{"name": "scroll", "point": [500, 300], "point_2d": [500, 300]}',
    '{"name": "scroll", "arguments": {"coordinate": [500, 300]}}',
    '{"point": [500, 300], "point_2d": [500, 300], "button": "right"}',
    '{"POINT": [500, 300], "duration": 1000}',
    '{"type": "click", "point": [500, 300], "button": "middle"}',
    "Action: click(start_box='(500,300)', button='middle')",
    "<action>fly</action><point>500 300</point>",
    "Thought: I must click it later.\nAction: fling (500, 300)",
    "I could click it.\nFling upwards from the point (500, 300).",
    "FLY at (500, 300)",
    "长按 (500, 300)",
    json({ action: "scroll", pixels: 5, coordinate: [500, 300], keys: ["ctrl"] }),
    json({ action: "terminate", status: "paused" }),
    '{"direction": "down", "point": [500, 300], "point_2d": [500, 300]}',
  ])("takes %j for no click", (text) => {
    expect(read(name, text)).toEqual({ unparsable: expect.any(String) });
  });

  it.each([
    "(500, 500)",
    "CLICK <point>[[500, 500]]</point>",
    "Click(500, 500)",
    "The scroll bar is at (500, 500).",
    "Sure! Here it is:\n\n(500, 500)",
    "Coordinates: [500, 500]",
    "Thought: No need to scroll.\nAction: click (500, 500)",
    'To type a name, first click "Select all" at (500, 500).',
    "select the text(400,400),(600,600)",
    "<|object_ref_start|>zoom<|object_ref_end|><|box_start|>(400,400),(600,600)<|box_end|>",
  ])("takes %j for a click", (text) => {
    expect(read(name, text).action?.type).toBe("click");
  });

  it("lets a grounder say what its place is for", () => {
    const text = "You can type the name at (500, 500).";
    expect(read(name, text, { asked: "place" }).action?.type).toBe("click");
  });
});
