import { describe, expect, it } from "vitest";
import { boxed, click, outcomeUnder, step, type } from "../testing/steps.ts";

const judge = outcomeUnder("gui-odyssey");

describe("gui-odyssey", () => {
  it("takes a click in the box or within 0.14", () => {
    const reference = boxed(click(100, 100), [0, 90, 900, 110]);
    expect(judge(reference, click(900, 110))).toBe("correct");
    expect(judge(reference, click(100, 380))).toBe("correct");
    expect(judge(reference, click(100, 381))).toBe("wrong-place");
  });

  it.each([
    ["green tea please", " tea ", "correct"],
    ["tea", "", "correct"],
    ["abcd", "abxy", "correct"],
    ["abcde", "abxyz", "wrong-value"],
    ["TEA", "tea", "wrong-value"],
    // In UTF-16 units, half of these two would agree.
    ["😀😁", "😂😃", "wrong-value"],
  ])("judges %j typed as %j to be %s", (reference, predicted, outcome) => {
    expect(judge(step(type(reference)), type(predicted))).toBe(outcome);
  });
});
