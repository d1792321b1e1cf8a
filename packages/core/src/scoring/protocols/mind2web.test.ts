import { describe, expect, it } from "vitest";
import type { Action, Element, Step } from "../../gui/index.ts";
import { judgeStep } from "../offline.ts";
import { click, outcomeUnder, scoreSteps, step } from "../testing/steps.ts";

const elements: Element[] = [
  { id: "form", box: [0, 0, 500, 500] },
  { id: "field", box: [100, 100, 300, 140] },
  { id: "icon", box: [270, 110, 290, 130] },
  { id: "twin", box: [100, 200, 300, 240] },
];

function onField(action: Action): Step {
  return step(action, { screen: { elements }, target: { elements: ["field", "twin"] } });
}

function typed(text: string): Action {
  return { type: "type", text, element: "field" };
}

const withoutPositive = step({ type: "type", text: "Oslo" }, { screen: { elements }, target: {} });

describe("mind2web", () => {
  const judge = outcomeUnder("mind2web");
  const f1 = (reference: string, action: Action): number | undefined =>
    judgeStep("mind2web", onField(typed(reference)), action).operationF1;

  it("takes any positive element and no other", () => {
    const reference = onField({ type: "click", element: "field" });
    expect(judge(reference, { type: "click", element: "twin" })).toBe("correct");
    expect(judge(reference, { type: "click", element: "icon" })).toBe("wrong-place");
  });

  it("reads a point as the smallest element under it", () => {
    expect(judge(onField(click(200, 120)), click(110, 110))).toBe("correct");
    expect(judge(onField(click(200, 120)), click(280, 120))).toBe("wrong-place");
  });

  it("counts points that no element can resolve", () => {
    const reference = { ...onField(click(200, 120)), screen: {} };
    const { counts } = scoreSteps("mind2web", [reference], [reference]);
    expect(counts).toMatchObject({ correct: 0, unresolved: 1 });
  });

  it("compares sets of tokens, the operation's name among them", () => {
    expect(f1("New York", typed("York  New New"))).toBe(1);
    expect(f1("New York", typed("New"))).toBe(0.8);
    expect(f1("New York", { type: "select", text: "New York" })).toBeCloseTo(2 / 3);
    expect(f1("New York", click(1, 1))).toBe(0);
  });

  it("minds case and punctuation", () => {
    expect(f1("Oslo", typed("oslo"))).toBe(0.5);
    expect(judge(onField(typed("a - b")), typed("a b"))).toBe("wrong-value");
  });

  it("gives nothing for a step without a positive", () => {
    expect(judgeStep("mind2web", withoutPositive, typed("Oslo"))).toMatchObject({
      correct: false,
      elementCorrect: false,
      operationF1: 0,
    });
  });
});

describe("mind2web-point", () => {
  const judge = outcomeUnder("mind2web-point");

  it("takes a point in any positive box, even over a child", () => {
    expect(judge(onField(click(200, 120)), click(280, 120))).toBe("correct");
    expect(judge(onField(click(200, 120)), click(300, 240))).toBe("correct");
    expect(judge(onField(click(200, 120)), click(200, 170))).toBe("wrong-place");
  });

  it("reads an element as its centre", () => {
    expect(judge(onField(click(200, 120)), { type: "click", element: "icon" })).toBe("correct");
    expect(judge(onField(click(200, 120)), { type: "click", element: "form" })).toBe("wrong-place");
  });

  it("ignores case and lone punctuation, but not punctuation in a word", () => {
    expect(judge(onField(typed("Oslo - Bergen")), typed("oslo bergen \\"))).toBe("correct");
    expect(judge(onField(typed("Oslo, Norway")), typed("Oslo Norway"))).toBe("wrong-value");
  });

  it("still gives the F1 for a step without a positive", () => {
    expect(judgeStep("mind2web-point", withoutPositive, typed("Oslo"))).toMatchObject({
      correct: false,
      elementCorrect: false,
      operationF1: 1,
    });
  });
});

it.each(["mind2web", "mind2web-point"] as const)(
  "%s takes an empty list of positives at its word",
  (protocol) => {
    const reference = step(typed("Oslo"), { screen: { elements }, target: { elements: [] } });
    const { counts } = scoreSteps(protocol, [reference], [reference]);
    expect(counts).toMatchObject({ correct: 0, withoutTarget: 1 });
  },
);
