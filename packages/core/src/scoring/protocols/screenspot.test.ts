import { describe, expect, it } from "vitest";
import { judgeStep } from "../offline.ts";
import { boxed, click, outcomeUnder, step } from "../testing/steps.ts";

const judge = outcomeUnder("screenspot");

describe("screenspot", () => {
  const reference = boxed(click(20, 30), [10, 20, 30, 40]);

  it.each([
    [10, 20, "correct"],
    [30, 40, "correct"],
    [9.9, 30, "wrong-place"],
    [20, 40.1, "wrong-place"],
  ])("judges (%d, %d) as %s", (x, y, outcome) => {
    expect(judge(reference, click(x, y))).toBe(outcome);
  });

  it("asks only for the point, and reports the type apart", () => {
    expect(judgeStep("screenspot", reference, { type: "hover", point: [20, 30] })).toEqual({
      correct: true,
      typeCorrect: false,
      elementCorrect: true,
    });
  });

  it("fails an action without a point, and a step without a box", () => {
    expect(judge(reference, { type: "back" })).toBe("wrong-place");
    expect(judge(step(click(20, 30)), click(20, 30))).toBe("wrong-place");
  });
});
