import { describe, expect, it } from "vitest";
import { EnvironmentError, SolvedAtStart } from "../../environments/index.ts";
import { checkTask } from "./check-task.ts";

/** A counter with one button. `shown` is its text, from the presses so far and in this episode. */
function counter(shown) {
  let [ever, now] = [0, 0];
  const screen = () => ({ elements: [{ id: "1", text: shown(ever, now), states: ["clickable"] }] });
  return {
    async reset() {
      now = 0;
      return { instruction: "Count", screen: screen() };
    },
    async step({ type }) {
      if (type === "finish") return { screen: screen() };
      ever++;
      now++;
      return { screen: screen() };
    },
    judge: async () => ({ reward: 0 }),
  };
}

const failing = (error) => ({ reset: () => Promise.reject(error) });

describe("a task's check", () => {
  it.each([
    ["a sound task", counter((_, now) => `${now}`), true, "passed passed passed passed"],
    [
      "a site that may not be changed",
      counter((ever) => `${ever}`),
      false,
      "passed passed untested untested",
    ],
    [
      "data that outlives a reset",
      counter((ever) => `${ever}`),
      true,
      "passed passed failed untested",
    ],
    [
      "a page that never repeats itself",
      counter((ever, now) => `${now && ever}`),
      true,
      "passed passed passed failed",
    ],
    [
      "a checker that starts true",
      failing(new SolvedAtStart("")),
      true,
      "passed failed untested untested",
    ],
    ["a dead server", failing(new EnvironmentError("")), true, "failed untested untested untested"],
  ])("knows %s", async (_, environment, mayAct, verdicts) => {
    const findings = await checkTask(environment, "count", mayAct);
    expect(findings.map(({ verdict }) => verdict).join(" ")).toBe(verdicts);
  });

  it("tries the reset after the solution, which changes what random actions do not", async () => {
    let text = "Open";
    const screen = () => ({ elements: [{ id: "1", text }] });
    const environment = {
      reset: async () => ({ screen: screen(), solution: { steps: [{ key: "F2" }] } }),
      async step({ keys }) {
        if (keys === "F2") text = "Closed";
        return { screen: screen() };
      },
      judge: async () => ({ reward: Number(text === "Closed") }),
    };
    expect(await checkTask(environment, "close", true)).toContainEqual(
      expect.objectContaining({ aspect: "reset", note: 'After a reset, it now shows "Closed".' }),
    );
  });
});
