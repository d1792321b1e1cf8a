import { readFile } from "node:fs/promises";
import { groupBy } from "@tandem/core/common";
import { contains, type Step } from "@tandem/core/gui";
import { type OfflineProtocolName, type Prediction, StepScorer } from "@tandem/core/scoring";
import { hasPublishedData, publishedData } from "@tandem/core/testing";
import { describe, expect, it } from "vitest";
import { folderOf, lines } from "./files/testing/scratch.ts";
import { inspectDataset } from "./open-dataset.ts";
import { readPredictions } from "./predictions.ts";
import { readAll } from "./testing/reading.ts";

function countCorrect(
  protocol: OfflineProtocolName,
  steps: Step[],
  predictions: Prediction[],
): number {
  const scorer = new StepScorer(protocol, predictions);
  for (const step of steps) scorer.add(step);
  return scorer.finish().steps.filter(({ correct }) => correct).length;
}

describe.skipIf(!hasPublishedData)("published data", () => {
  it.each([
    ["androidcontrol/test-split.jsonl", "androidcontrol", 1543, 8444],
    ["androidcontrol/three-episodes/episodes_all_nodes.json", "androidcontrol", 3, 8],
    ["androidcontrol/three-episodes/episodes_filtered_nodes.json", "androidcontrol", 3, 8],
    ["androidcontrol/three-episodes", "androidcontrol", 3, 8],
    ["aitw/three-steps", "aitw", 1, 3],
    ["aitw/aitz-episode", "aitw", 1, 4],
    ["mind2web", "mind2web-actions", 1009, 7775],
    ["screenspot/v1.jsonl", "screenspot", 1272, 1272],
  ])("%s is %s, with %i episodes and %i steps", async (path, format, episodes, steps) => {
    expect(await inspectDataset(publishedData(path))).toMatchObject({ format, episodes, steps });
  });

  it("scores a constant click on AndroidControl as known", async () => {
    const { steps } = await readAll(publishedData("androidcontrol/test-split.jsonl"));
    const clicks = steps.filter(
      ({ action, target }) =>
        action.type === "click" &&
        target &&
        action.point &&
        contains([0, 0, 1080, 2400], action.point),
    );
    const constant = clicks.map(
      ({ episode, index }): Prediction => ({
        episode,
        index,
        action: { type: "click", point: [540, 1200] },
      }),
    );
    expect(clicks).toHaveLength(4832);
    expect(countCorrect("androidcontrol-box", clicks, constant)).toBe(312);
    expect(countCorrect("androidcontrol-distance", clicks, constant)).toBe(408);
    expect(
      Math.abs(countCorrect("androidcontrol-lenient", clicks, constant) - 1262),
    ).toBeLessThanOrEqual(1);
  });

  it("takes AndroidControl's splits and sub-splits from its lists", async () => {
    const list = await readFile(publishedData("androidcontrol/splits.json"), "utf8");
    const ids = Object.values<number[]>(JSON.parse(list)).flat();
    const { steps } = await readAll(
      await folderOf({
        "all.jsonl": lines(
          ...ids.map((id) => ({ episode_id: id, goal: "", actions: [{ action_type: "wait" }] })),
        ),
        "splits.json": list,
        "test-subsplits.json": await readFile(publishedData("androidcontrol/test-subsplits.json")),
      }),
    );
    const splits = groupBy(steps, ({ split }) => split);
    expect(["train", "validation", "test"].map((split) => splits.get(split)?.length)).toEqual([
      13_603, 137, 1543,
    ]);
    expect(steps.filter(({ tags }) => tags?.IDD)).toHaveLength(721);
  });

  it("reads the same goals and actions from both copies of three episodes", async () => {
    const [all, filtered] = await Promise.all(
      ["all", "filtered"].map(async (copy) => {
        const { steps, warnings } = await readAll(
          publishedData(`androidcontrol/three-episodes/episodes_${copy}_nodes.json`),
        );
        expect(warnings).toEqual([]);
        return steps.map(({ instruction, action, screen }) => [instruction, action, screen?.image]);
      }),
    );
    expect(all).toEqual(filtered);
  });

  it("finds Android in the Wild's screenshots behind their authors' paths", async () => {
    const { images, warnings } = await readAll(publishedData("aitw"));
    expect(images.filter(Boolean)).toHaveLength(7);
    expect(warnings).toEqual([]);
  });

  it.each([
    ["v1.jsonl", [910, 78, 954, 112]],
    ["v2-web.json", [2321, 129, 2529, 199]],
    ["pro-excel_macos.json", [1177, 926, 1300, 942]],
  ])("tells how ScreenSpot's %s writes its boxes", async (name, box) => {
    const { steps } = await readAll(publishedData(`screenspot/${name}`));
    expect(steps[0]?.target?.boxes).toEqual([box]);
  });

  it.each([
    ["screenspot-pro", "screenspot", 630],
    ["aitw", "aitw", 156],
    ["gui-odyssey", "gui-odyssey", 225],
  ] as const)("reads and scores the predictions for %s", async (folder, protocol, correct) => {
    const { steps } = await readAll(publishedData(`scoring/${folder}/reference.jsonl`));
    const predictions = await readPredictions(publishedData(`scoring/${folder}/predictions.jsonl`));
    expect(countCorrect(protocol, steps, predictions)).toBe(correct);
  });
});
