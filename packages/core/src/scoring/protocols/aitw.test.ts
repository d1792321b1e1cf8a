import { describe, expect, it } from "vitest";
import type { Action, Box, Step } from "../../gui/index.ts";
import { click, outcomeUnder, step, type } from "../testing/steps.ts";

const judge = outcomeUnder("aitw");

function among(reference: Action, ...boxes: Box[]): Step {
  return step(reference, { screen: { elements: boxes.map((box) => ({ box })) } });
}

describe("aitw", () => {
  it("takes taps within 0.14", () => {
    expect(judge(step(click(500, 500)), click(640, 500))).toBe("correct");
    expect(judge(step(click(500, 500)), click(641, 500))).toBe("wrong-place");
  });

  it("takes taps that one enlarged box holds", () => {
    const reference = among(click(261, 500), [400, 490, 600, 510]);
    expect(judge(reference, click(739, 500))).toBe("correct");
    expect(judge(reference, click(741, 500))).toBe("wrong-place");
  });

  it("does not join two boxes", () => {
    const reference = among(click(100, 100), [90, 90, 110, 110], [790, 90, 810, 110]);
    expect(judge(reference, click(800, 100))).toBe("wrong-place");
  });

  it("keeps a box's full enlarged size when its origin is clamped", () => {
    const reference = among(click(10, 500), [0, 490, 200, 510]);
    expect(judge(reference, click(479, 500))).toBe("correct");
    expect(judge(reference, click(481, 500))).toBe("wrong-place");
  });

  it("clamps the enlarged size at the screen's", () => {
    expect(judge(among(click(10, 500), [0, 490, 900, 510]), click(1001, 500))).toBe("wrong-place");
  });

  it("asks only for the axis of a scroll", () => {
    const reference = step({ type: "scroll", direction: "up" });
    expect(judge(reference, { type: "scroll", direction: "down" })).toBe("correct");
    expect(judge(reference, { type: "scroll", direction: "left" })).toBe("wrong-value");
  });

  it("reads a short drag as a tap, and a long one as a scroll along its normalised axis", () => {
    const drag = (x: number, y: number): Action => ({ type: "drag", point: [0, 0], to: [x, y] });
    expect(judge(step(click(0, 0)), drag(40, 0))).toBe("correct");
    expect(judge(step(click(0, 0)), drag(41, 0))).toBe("wrong-type");
    expect(judge(step({ type: "scroll", direction: "left" }), drag(300, 500))).toBe("correct");
    expect(judge(step({ type: "scroll", direction: "up" }), drag(300, 600))).toBe("correct");
  });

  it("ignores typed text, but not how an episode ends", () => {
    expect(judge(step(type("tea")), type("coffee"))).toBe("correct");
    const done = step({ type: "finish", status: "done" });
    expect(judge(done, { type: "finish", status: "impossible" })).toBe("wrong-value");
  });
});
