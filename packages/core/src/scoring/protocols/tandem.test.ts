import { describe, expect, it } from "vitest";
import type { Action, Element } from "../../gui/index.ts";
import { boxed, click, outcomeUnder, scoreSteps, step, type } from "../testing/steps.ts";

const judge = outcomeUnder("tandem");

describe("tandem", () => {
  const elements: Element[] = [
    { id: "save", box: [100, 100, 200, 140] },
    { id: "scrolled-away", box: [100, 100, 200, 140] },
    { id: "cancel", box: [300, 100, 400, 140] },
  ];
  const save = step(click(150, 120), {
    screen: { elements },
    target: { elements: ["save"], boxes: [[100, 100, 200, 140]] },
  });

  it("lets ids decide when both sides have them", () => {
    expect(judge(save, { type: "click", element: "save", point: [0, 0] })).toBe("correct");
    const overlapping: Action = { type: "click", element: "scrolled-away", point: [150, 120] };
    expect(judge(save, overlapping)).toBe("wrong-place");
  });

  it("takes a point in a target box, edges included, and none that is only near", () => {
    expect(judge(save, click(200, 140))).toBe("correct");
    expect(judge(boxed(click(199, 120), [100, 100, 200, 140]), click(201, 120))).toBe(
      "wrong-place",
    );
  });

  it("finds the box of a reference that only names its element", () => {
    const named = step({ type: "click", element: "cancel" }, { screen: { elements } });
    expect(judge(named, click(399, 101))).toBe("correct");
    expect(judge(named, click(150, 120))).toBe("wrong-place");
  });

  it("reads an element as its centre when the target has only boxes", () => {
    const reference = { ...save, target: { boxes: save.target?.boxes } };
    expect(judge(reference, { type: "click", element: "save" })).toBe("correct");
    expect(judge(reference, { type: "click", element: "cancel" })).toBe("wrong-place");
    expect(judge(reference, { type: "click", element: "absent" })).toBe("wrong-place");
  });

  it("allows a normalised distance of 0.04 without a target", () => {
    const reference = step(click(500, 500));
    expect(judge(reference, click(540, 500))).toBe("correct");
    expect(judge(reference, click(541, 500))).toBe("wrong-place");
    expect(judge(reference, click(500, 580))).toBe("correct");
    expect(judge(reference, click(500, 581))).toBe("wrong-place");
  });

  it("compares values after trimming, in their own case", () => {
    expect(judge(step(type("Ada")), type(" Ada\n"))).toBe("correct");
    expect(judge(step(type("Ada")), type("ada"))).toBe("wrong-value");
  });

  it("judges where text goes only when the reference says where", () => {
    const elsewhere: Action = { type: "type", text: "Ada", point: [900, 900] };
    expect(judge(step(type("Ada")), elsewhere)).toBe("correct");
    expect(judge(boxed(type("Ada"), [0, 0, 50, 50]), elsewhere)).toBe("wrong-place");
    expect(judge(boxed(type("Ada"), [0, 0, 50, 50]), type("Ada"))).toBe("wrong-place");
  });

  it("takes an accented letter in either of its spellings", () => {
    expect(judge(step(type("Zo\u00EB")), type("Zoe\u0308"))).toBe("correct");
    expect(judge(step(type("Zo\u00EB")), type("Zoe"))).not.toBe("correct");
  });

  it("judges both ends of a drag", () => {
    const drag = (x: number, toX: number): Action => ({
      type: "drag",
      point: [x, 0],
      to: [toX, 0],
    });
    expect(judge(step(drag(100, 500)), drag(110, 510))).toBe("correct");
    expect(judge(step(drag(100, 500)), drag(100, 600))).toBe("wrong-place");
    expect(judge(step(drag(100, 500)), drag(200, 500))).toBe("wrong-place");
  });

  it("ignores where a scroll starts", () => {
    const reference = step({ type: "scroll", direction: "down", point: [5, 5] });
    expect(judge(reference, { type: "scroll", direction: "down" })).toBe("correct");
  });

  it("blames the type before the place", () => {
    expect(judge(save, { type: "hover", point: [0, 0] })).toBe("wrong-type");
  });

  it("counts clicks that cannot be judged", () => {
    const steps = [step({ type: "click" }), step({ type: "click", element: "7" }, { index: 1 })];
    const predictions = steps.map((reference) => ({ ...reference, action: click(1, 1) }));
    expect(scoreSteps("tandem", steps, predictions).counts).toMatchObject({
      correct: 0,
      withoutTarget: 1,
      unresolved: 1,
    });
  });
});
