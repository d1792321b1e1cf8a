import { expect, it } from "vitest";
import { dryRun } from "./dry-run.ts";
import { parseExperiment } from "./recipes/recipes.ts";

const names = { agents: new Map(), datasets: new Map(), models: new Map() };
const stagesOf = (document) => dryRun((lab) => parseExperiment(document).run(lab, names));

it("lists the stages of a recipe without running any", async () => {
  const stages = await stagesOf({
    recipe: "explore",
    rounds: 2,
    grounderSteps: 0,
    baseline: false,
  });
  expect(stages.join(" ")).toBe("initialise initialise explore fineTune explore fineTune play");
});

it.each([
  [{ recipe: "co-epg", controls: true }, 6],
  [{ recipe: "co-epg", endToEnd: true, reference: { rounds: 1 } }, 3],
  [{ recipe: "train-critic", evaluateOn: "validation" }, 6],
  [{ recipe: "reflux", sweep: { seeds: [0, 1, 2] } }, 18],
])("follows %o through the steps that it will have explored", async (document, explorations) => {
  const stages = await stagesOf(document);
  expect(stages.filter((operation) => operation === "explore")).toHaveLength(explorations);
  expect(stages).toContain("score");
});

it("scores the episodes of stages that played different tasks together", async () => {
  const tasks = ["app/notes/add", "app/notes/delete"];
  const suite = { name: "apps/notes", protocol: "final-state", maxSteps: 9, tasks };
  const parsed = parseExperiment({ recipe: "learn-app", suite: suite.name });
  const stages = await dryRun((lab) =>
    parsed.run(lab, { ...names, suites: new Map([[suite.name, suite]]) }),
  );
  expect(stages.filter((operation) => operation === "learnSkills")).toHaveLength(3);
});
