import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scoreSteps } from "../../scoring/testing/steps.ts";
import { dialectNames, dialects } from "./dialects.ts";
import { readAnswer } from "./read.ts";
import { extentOf, frameOf, resize, toModel } from "./space.ts";
import { statementOf, writeStatement } from "./write.ts";

const screen = { width: 1280, height: 720, elements: [{ id: "7", box: [100, 100, 200, 140] }] };
function settingOf(name, { width, height } = screen, limits = {}) {
  const dialect = dialects[name];
  return { dialect, screen, frame: frameOf(dialect.space, [0, 0, width, height], limits) };
}
const read = (name, text) => readAnswer(text, settingOf(name));
const near = (...point) => point.map((value) => expect.closeTo(value, 5));
const call = (name, fields) =>
  `<tool_call>\n${JSON.stringify({ name, arguments: fields })}\n</tool_call>`;

it.each([
  ["160x210", "168x224", "168x224", "252x336", "160x224"],
  ["1280x720", "1288x728", "1288x728", "1288x728", "1280x704"],
  ["1078x2310", "1064x2296", "672x1456", "1064x2296", "1088x2304"],
  ["1280x12000", "1148x10948", "308x3052", "1148x10948", "1280x12000"],
])("resizes %s as the models' processors do", (given, ...expected) => {
  const [width, height] = given.split("x").map(Number);
  const sizes = [
    ["qwen2.5-vl"],
    ["qwen2.5-vl", { maxPixels: 1280 * 28 * 28 }],
    ["ui-tars-1.5"],
    ["qwen3-vl"],
  ].map(([name, limits]) => resize({ width, height }, dialects[name].space, limits));
  expect(sizes.map((size) => `${size.width}x${size.height}`)).toEqual(expected);
});

describe.each(dialectNames)("%s", (name) => {
  it("carries a point there and back within one of its units", () => {
    const share = fc.double({ min: 0, max: 1, noNaN: true });
    const sides = [fc.integer({ min: 100, max: 3840 }), fc.integer({ min: 100, max: 2160 })];
    const limits = fc.constantFrom({}, { maxPixels: 200_704 }, { minPixels: 802_816 });
    const property = fc.property(
      ...sides,
      share,
      share,
      limits,
      (width, height, across, down, limit) => {
        const setting = settingOf(name, { width, height }, limit);
        const { dialect, frame } = setting;
        const point = [across * width, down * height];
        const [unitsAcross, unitsDown] = extentOf(frame);
        for (const text of [
          dialect.points.write(toModel(frame, point)),
          writeStatement(dialect, statementOf({ type: "click", point }, frame)),
        ]) {
          const [x, y] = readAnswer(text, setting).action.point;
          expect(Math.abs(x - point[0])).toBeLessThanOrEqual(width / unitsAcross);
          expect(Math.abs(y - point[1])).toBeLessThanOrEqual(height / unitsDown);
        }
      },
    );
    fc.assert(property, {
      numRuns: 300,
      examples: [
        [100, 100, 1, 1, {}],
        [3840, 2160, 1, 0, {}],
      ],
    });
  });

  it("reads back every action that it writes", () => {
    const setting = settingOf(name);
    const [point, to] = [
      [640, 360],
      [320, 180],
    ];
    for (const action of [
      ...["click", "double_click", "right_click", "long_press", "hover"].map((type) => ({
        type,
        point,
      })),
      { type: "type", text: `it's "x" (1,2), a\\b {"c": 1}\n`, point },
      { type: "type", text: "" },
      { type: "select", text: "Red", point },
      ...["up", "down", "left", "right"].map((direction) => ({ type: "scroll", direction })),
      { type: "drag", point, to },
      { type: "key", keys: "Control+Shift+ArrowUp" },
      { type: "open_app", text: "Maps" },
      { type: "navigate", text: "https://example.com/?a=1" },
      ...["back", "home", "recent", "wait"].map((type) => ({ type })),
      { type: "finish", status: "done", text: "42" },
      { type: "finish", status: "impossible" },
    ]) {
      const text = writeStatement(setting.dialect, statementOf(action, setting.frame));
      expect(readAnswer(text, setting).action, text).toEqual(action);
    }
  });

  it("never crashes on a damaged answer, and never leaves the screen", () => {
    const setting = settingOf(name);
    const whole = [
      setting.dialect.points.write([412, 377]),
      writeStatement(setting.dialect, { type: "drag", value: "", at: [1, 2], to: [30, 40] }),
    ];
    const junk = fc.oneof(
      fc.string(),
      fc.constantFrom("-", "1e999", "NaN", "null", "[", "}", '"', "99999"),
    );
    const damage = fc.property(
      fc.constantFrom(...whole),
      fc.nat(90),
      fc.nat(9),
      junk,
      (text, from, length, added) => {
        const { plan, action, unparsable } = readAnswer(
          text.slice(0, from) + added + text.slice(from + length),
          setting,
        );
        expect(plan ?? unparsable).toBeDefined();
        for (const [x, y] of [action?.point, action?.to].filter(Boolean)) {
          expect(x >= 0 && x <= 1280 && y >= 0 && y <= 720).toBe(true);
        }
      },
    );
    fc.assert(damage, { numRuns: 300 });
  });

  it("reads a cut-off answer rightly or not at all", () => {
    const setting = settingOf(name);
    const action = { type: "type", text: "hello there", point: [640, 360] };
    const text = setting.dialect.points.write(toModel(setting.frame, action.point));
    for (let length = 0; length < text.length; length++) {
      expect([undefined, action.point], text.slice(0, length)).toContainEqual(
        readAnswer(text.slice(0, length), setting).action?.point,
      );
    }
  });
});

it.each([
  ["qwen2-vl", "(250,500)", [320, 360]],
  [
    "qwen2-vl",
    "<|object_ref_start|>OK<|object_ref_end|><|box_start|>(200,400),(300,600)<|box_end|>",
    [320, 360],
  ],
  ["qwen2-vl", "The point (x, y) is [[200, 400, 300, 600]].", [320, 360]],
  ["qwen2.5-vl", '[{"bbox_2d": [300, 300, 344, 428], "label": "OK"}]', [320, 360]],
  [
    "qwen2.5-vl",
    call("computer_use", { action: "left_click", coordinate: [322, 364] }),
    [320, 360],
  ],
  ["qwen3-vl", '<think>{"point_2d": [1, 1]}?</think>{"point_2d": [250, 500]}', [320, 360]],
  [
    "ui-tars",
    "Thought: Press it (1,2).\nAction: click(start_box='<|box_start|>(250,500)<|box_end|>')",
    [320, 360],
  ],
  ["ui-tars-1.5", "Thought: Press it.\nAction: click(point='<point>322 364</point>')", [320, 360]],
  ["gemini", '[{"point": [500, 250], "label": "OK"}]', [320, 360]],
  ["gemini", '{"box_2d": [400, 200, 600, 300]}', [320, 360]],
  ["tandem", '{"mark": 7}', [150, 120]],
])("%s reads %j", (name, text, point) => {
  const { action, repairs } = read(name, text);
  expect(action).toMatchObject({ type: "click", point: near(...point) });
  expect(repairs).toBeUndefined();
});

it.each([
  [
    "qwen3-vl",
    call("computer_use", { action: "scroll", pixels: 5 }),
    { type: "scroll", direction: "up" },
  ],
  [
    "qwen3-vl",
    call("computer_use", { action: "scroll", pixels: -5 }),
    { type: "scroll", direction: "down" },
  ],
  [
    "qwen3-vl",
    call("mobile_use", { action: "swipe", coordinate: [500, 800], coordinate2: [500, 200] }),
    { type: "scroll", direction: "down" },
  ],
  // 200 thousandths across are more pixels than 300 down.
  [
    "qwen3-vl",
    call("mobile_use", { action: "swipe", coordinate: [200, 500], coordinate2: [400, 200] }),
    { type: "scroll", direction: "left" },
  ],
  [
    "qwen3-vl",
    call("computer_use", { action: "key", keys: ["ctrl", "a"] }),
    { type: "key", keys: "Control+a" },
  ],
  [
    "qwen3-vl",
    call("mobile_use", '{"action": "system_button", "button": "Enter"}'),
    { type: "key", keys: "Enter" },
  ],
  ["ui-tars", "Action: hotkey(key='ctrl pagedown')", { type: "key", keys: "Control+PageDown" }],
  [
    "ui-tars",
    "Thought: Search.\nAction: type(content='it's here\\n')",
    { type: "type", text: "it's here\n" },
  ],
  ["ui-tars", "Action: finished()", { type: "finish", status: "done" }],
])("%s reads the action %j", (name, text, action) => {
  expect(read(name, text).action).toEqual(action);
});

it.each([
  ['```json\n{"point_2d": [250, 500]}\n```', "removed a code fence"],
  ['{"point_2d": [250, 500,],}', "mended JSON syntax"],
  ["{'point_2d': [250, 500]}", "mended JSON syntax"],
  ['{"point_2d": [250, 500]', "closed cut-off JSON"],
  ['[{"point_2d": [250, 500], "label": "the bu', "closed cut-off JSON"],
  ['{"point_2d": ["250", "500"]}', "read numbers from strings"],
  ["(250, 500)", "read a point outside JSON"],
])("repairs %j, and says so", (text, repair) => {
  expect(read("qwen3-vl", text)).toMatchObject({
    action: { point: [320, 360] },
    repairs: [repair],
  });
});

it.each([
  ["qwen3-vl", '{"point_2d": [250, 50', /cut off/],
  ["qwen3-vl", '{"point_2d": [x, y]}', /not a number/],
  ["qwen3-vl", '{"point_2d": [250, 1200]}', /outside/],
  ["qwen3-vl", '[{"point_2d": [1, 2]}, {"point_2d": [3, 4]}]', /several/],
  ["qwen3-vl", call("computer_use", { action: "left_click" }), /no target/],
  ["qwen3-vl", call("computer_use", { action: "fly" }), /type is unknown/],
  ["qwen2-vl", "(25O,500)", /not a number/],
  ["qwen2-vl", "(200,400),(30", /cut off/],
  ["ui-tars", "Action: type(content='hel", /cut off/],
  ["tandem", '{"type": "type", "text": "hel', /cut off/],
  ["tandem", '{"type": "scroll", "direction": "back"}', /value/],
  ["tandem", '{"mark": 8}', /no such mark/],
  ["tandem", "<think>It must be", /empty/],
])("%s fails on %j", (name, text, cause) => {
  expect(read(name, text)).toEqual({ unparsable: expect.stringMatching(cause) });
});

it("scores raw output in a dialect, beside each step's screen", () => {
  const step = {
    episode: "e",
    instruction: "Press",
    screen,
    action: { type: "click", point: [320, 360] },
    target: { boxes: [[300, 340, 340, 380]] },
  };
  const outputs = ['```json\n{"point": [500, 250]}\n```', '{"point": [250, 500]}', "No idea."];
  const predictions = outputs.map((output, index) => ({
    episode: "e",
    index,
    output,
    dialect: "gemini",
  }));
  const { steps } = scoreSteps(
    "tandem",
    outputs.map((_, index) => ({ ...step, index })),
    predictions,
  );
  expect(steps).toMatchObject([
    { correct: true, action: { point: [320, 360] }, repairs: ["removed a code fence"] },
    { correct: false, action: { point: [640, 180] } },
    { correct: false, action: null, cause: "unparsable" },
  ]);
});
