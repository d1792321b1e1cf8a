import { describe, expect, it } from "vitest";
import { sum } from "../../common/index.ts";
import { TaskProgress } from "./task-progress.ts";

const tally = (task, solvedAtOnce, episodes) => ({
  task,
  tried: 20,
  solvedAtOnce,
  solved: episodes,
  episodes,
});

describe("sharing a round's steps", () => {
  it("favours a task that is half learned over one that is learned or hopeless", () => {
    const progress = new TaskProgress(["learned", "half", "hopeless"]);
    expect(progress.budgets(100).map(({ steps }) => steps)).toEqual([100, 100, 100]);
    for (const episodes of [4, 5, 6])
      progress.record([
        tally("learned", 20, 20),
        tally("half", 2, episodes),
        tally("hopeless", 0, 0),
      ]);

    const budgets = progress.budgets(100);
    const [learned, half, hopeless] = budgets;
    expect(half.steps).toBeGreaterThan(2 * Math.max(learned.steps, hopeless.steps));
    expect(Math.min(learned.steps, hopeless.steps)).toBeGreaterThan(10);
    expect(Math.abs(sum(budgets.map(({ steps }) => steps)) - 300)).toBeLessThan(3);
    expect(budgets.map(({ wasSolved }) => wasSolved)).toEqual([true, true, false]);
  });

  it("says that all is learned once first tries solve nearly every seed of every task", () => {
    const progress = new TaskProgress(["one", "other"]);
    progress.record([tally("one", 20, 20), tally("other", 15, 20)]);
    expect(progress.isAllLearned).toBe(false);
    progress.record([tally("one", 20, 20), { ...tally("other", 1, 1), tried: 1 }]);
    expect(progress.isAllLearned).toBe(false);
    progress.record([tally("one", 20, 20), tally("other", 19, 20)]);
    expect(progress.isAllLearned).toBe(true);
  });
});
