import { expect, it } from "vitest";
import { poolsAfter } from "./pools.ts";

it("keeps the two newest planners and grounders, in pools of constant size", () => {
  const first = { planners: ["a", "b", "c"], verifiers: ["x", "y", "z"] };
  const rounds = [1, 2, 3].map((round) => ({ planner: `p${round}`, grounder: `g${round}` }));
  expect(poolsAfter(first, rounds.slice(0, 1))).toEqual({
    planners: ["b", "c", "p1"],
    verifiers: ["y", "z", "g1"],
  });
  expect(poolsAfter(first, rounds)).toEqual({
    planners: ["c", "p2", "p3"],
    verifiers: ["z", "g2", "g3"],
  });
});
