import { describe, expect, it } from "vitest";
import type { Action, Element } from "../../gui/index.ts";
import { boxed, click, outcomeUnder, scoreSteps, step, type } from "../testing/steps.ts";

const nested = boxed(click(150, 150), [0, 0, 600, 600], [100, 100, 200, 200], [0, 0, 10, 10]);

describe("androidcontrol-box", () => {
  const judge = outcomeUnder("androidcontrol-box");
  const elements: Element[] = [
    { box: [0, 0, 1000, 2000] },
    { label: "Navigate back", box: [0, 0, 100, 100] },
    { text: "Clock", box: [200, 200, 300, 300] },
  ];

  it("takes only the smallest box that holds the reference point", () => {
    expect(judge(nested, click(200, 100))).toBe("correct");
    expect(judge(nested, click(201, 100))).toBe("wrong-place");
    expect(judge(nested, click(5, 5))).toBe("wrong-place");
  });

  it("uses the screen's boxes when the step has no target", () => {
    const reference = step(click(250, 250), { screen: { elements } });
    expect(judge(reference, click(300, 300))).toBe("correct");
    expect(judge(reference, click(301, 300))).toBe("wrong-place");
  });

  it("fails a click without boxes, and counts it", () => {
    const reference = step(click(1, 1));
    const { counts, warnings } = scoreSteps("androidcontrol-box", [reference], [reference]);
    expect(counts).toMatchObject({ correct: 0, withoutTarget: 1 });
    expect(warnings).toEqual([expect.stringMatching(/without the boxes.*: 1 /)]);
  });

  it("wants equal text", () => {
    expect(judge(step(type("Tea")), type("Tea"))).toBe("correct");
    expect(judge(step(type("Tea")), type("tea"))).toBe("wrong-value");
  });

  it("takes a tap on Back or on the app's icon in place of the action", () => {
    const back = step({ type: "back" }, { screen: { elements } });
    const open = step({ type: "open_app", text: "clock" }, { screen: { elements } });
    expect(judge(back, click(50, 50))).toBe("correct");
    expect(judge(open, click(250, 250))).toBe("correct");
    expect(judge(back, click(250, 250))).toBe("wrong-type");
    expect(judge(open, click(50, 50))).toBe("wrong-type");
    expect(judge(back, { type: "long_press", point: [50, 50] })).toBe("wrong-type");
  });

  it("takes a tap on the icon's box where a step has a target but no elements", () => {
    const open = step({ type: "open_app", text: "Clock" }, { target: { boxes: [[0, 0, 90, 90]] } });
    expect(judge(open, click(90, 90))).toBe("correct");
    expect(judge(open, click(91, 90))).toBe("wrong-type");
    expect(judge(open, { type: "open_app", text: "Clock" })).toBe("correct");
  });
});

describe("androidcontrol-distance", () => {
  const judge = outcomeUnder("androidcontrol-distance");

  it("allows 0.14 of the width across and of the height down, whatever the boxes", () => {
    expect(judge(nested, click(290, 150))).toBe("correct");
    expect(judge(nested, click(291, 150))).toBe("wrong-place");
    expect(judge(nested, click(150, 430))).toBe("correct");
    expect(judge(nested, click(250, 350))).toBe("wrong-place");
  });

  it("wants a token F1 above one half, over all the words", () => {
    expect(judge(step(type("green tea")), type("Green Tea cup"))).toBe("correct");
    expect(judge(step(type("green tea")), type("green apple"))).toBe("wrong-value");
    expect(judge(step(type("")), type(""))).toBe("correct");
  });

  it("assumes 1080x2400 without a screen size, and warns", () => {
    const steps = [0, 1].map((index) => ({ ...step(click(0, 0), { index }), screen: undefined }));
    const predictions = [336, 337].map((y, index) => ({
      episode: "e",
      index,
      action: click(0, y),
    }));
    const score = scoreSteps("androidcontrol-distance", steps, predictions);
    expect(score.steps.map(({ correct }) => correct)).toEqual([true, false]);
    expect(score.warnings).toEqual([expect.stringContaining("1080x2400: 2")]);
  });
});

describe("androidcontrol-lenient", () => {
  const judge = outcomeUnder("androidcontrol-lenient");

  it("takes any candidate box, scaled 1.2 times about its centre", () => {
    expect(judge(nested, click(660, 660))).toBe("correct");
    expect(judge(nested, click(661, 300))).toBe("wrong-place");
  });

  it("takes a click within 0.04, with or without boxes", () => {
    expect(judge(step(click(500, 500)), click(540, 500))).toBe("correct");
    expect(judge(step(click(500, 500)), click(541, 500))).toBe("wrong-place");
  });

  it("takes text that contains or is contained, in any case", () => {
    expect(judge(step(type("Green tea")), type("TEA"))).toBe("correct");
    expect(judge(step(type("tea")), type("Green Tea"))).toBe("correct");
    expect(judge(step(type("tea")), type("coffee"))).toBe("wrong-value");
  });
});

describe.each([
  "androidcontrol-box",
  "androidcontrol-distance",
  "androidcontrol-lenient",
  "gui-odyssey",
  "tandem",
] as const)("%s", (protocol) => {
  const judge = outcomeUnder(protocol);

  it.each<[Action, Action]>([
    [
      { type: "scroll", direction: "up" },
      { type: "scroll", direction: "down" },
    ],
    [
      { type: "finish", status: "done" },
      { type: "finish", status: "impossible" },
    ],
    [
      { type: "key", keys: "Control+a" },
      { type: "key", keys: "a" },
    ],
    [
      { type: "open_app", text: "Maps" },
      { type: "open_app", text: "Clock" },
    ],
  ])("tells %j from %j", (reference, action) => {
    expect(judge(step(reference), action)).toBe("wrong-value");
  });

  it("judges a long press like a click, but not as one", () => {
    const reference = boxed({ type: "long_press", point: [150, 150] }, [100, 100, 200, 200]);
    expect(judge(reference, { type: "long_press", point: [160, 160] })).toBe("correct");
    expect(judge(reference, { type: "long_press", point: [900, 900] })).toBe("wrong-place");
    expect(judge(reference, click(150, 150))).toBe("wrong-type");
  });
});
