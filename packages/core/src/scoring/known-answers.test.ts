import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { stepSchema } from "../gui/index.ts";
import { hasPublishedData, publishedData } from "../testing/index.ts";
import type { OfflineScore } from "./offline-score.ts";
import { predictionSchema } from "./prediction.ts";
import type { OfflineProtocolName } from "./protocol.ts";
import { scoreSteps } from "./testing/steps.ts";

const verdictRow = z.object({ episode: z.string(), index: z.number(), correct: z.boolean() });

function rows<T>(file: string, schema: z.ZodType<T>): T[] {
  const lines = readFileSync(publishedData(`scoring/${file}`), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => schema.parse(JSON.parse(line)));
}

function score(protocol: OfflineProtocolName, folder: string): OfflineScore {
  const predictions = rows(`${folder}/predictions.jsonl`, predictionSchema);
  return scoreSteps(protocol, rows(`${folder}/reference.jsonl`, stepSchema), predictions);
}

describe.skipIf(!hasPublishedData)("known answers", () => {
  it("a real agent's points are in the right space, until they are given from 0 to 1000", () => {
    expect(score("screenspot", "screenspot-pro").unusableBecause).toBeUndefined();
    const steps = rows("screenspot-pro/reference.jsonl", stepSchema);
    const screens = new Map(steps.map(({ episode, screen }) => [episode, screen]));
    const scaled = rows("screenspot-pro/predictions.jsonl", predictionSchema).map((row) => {
      const { width, height } = screens.get(row.episode);
      const [x = 0, y = 0] = row.action?.point ?? [];
      return {
        ...row,
        action: { type: "click", point: [(x * 1000) / width, (y * 1000) / height] },
      };
    });
    expect(scoreSteps("screenspot", steps, scaled).unusableBecause).toContain("from 0 to 1000");
  });

  it.each([
    ["screenspot", "screenspot-pro", 630, 1581],
    ["aitw", "aitw", 156, 600],
    ["gui-odyssey", "gui-odyssey", 225, 400],
  ] as const)("%s gives every verdict in %s", (protocol, folder, correct, n) => {
    const { steps, counts, metrics, warnings } = score(protocol, folder);
    expect(steps).toMatchObject(rows(`${folder}/verdicts.jsonl`, verdictRow));
    expect(counts.correct).toBe(correct);
    expect(metrics.stepSuccess).toMatchObject({ value: correct / n, n });
    expect(warnings).toEqual([]);
  });

  it("splits ScreenSpot-Pro into text and icons", () => {
    const { uiType } = score("screenspot", "screenspot-pro").breakdowns;
    expect(uiType?.text?.stepSuccess?.value).toBeCloseTo(0.5732, 4);
    expect(uiType?.icon?.stepSuccess?.value).toBeCloseTo(0.1159, 4);
  });

  it("owes six of ScreenSpot-Pro's hits to box edges", () => {
    const steps = rows("screenspot-pro/reference.jsonl", stepSchema);
    for (const { target } of steps) {
      for (const box of target?.boxes ?? []) {
        box.splice(0, 4, box[0] + 0.01, box[1] + 0.01, box[2] - 0.01, box[3] - 0.01);
      }
    }
    const predictions = rows("screenspot-pro/predictions.jsonl", predictionSchema);
    expect(scoreSteps("screenspot", steps, predictions).counts.correct).toBe(630 - 6);
  });
});
