import { mean, Random } from "@tandem/core/common";
import { describe, expect, it } from "vitest";
import { CompactAdaptedPlanner } from "./adapted-planner.ts";
import { LoadedModel } from "./inference.ts";
import { createModel, toOnnx } from "./model.ts";
import { CompactPlanner } from "./planner.ts";
import { shopSteps } from "./testing/shop.ts";

async function hitsOf(planner, data) {
  const plans = await planner.plan(
    data.map(({ observation }) => observation),
    { count: 1 },
  );
  return mean(
    data.map(({ step }, index) => Number(plans[index][0].intended.element === step.action.element)),
  );
}

describe("an adapted planner", () => {
  it("learns from hard finds what holds on new seeds, and leaves its master as it was", async () => {
    const model = createModel("planner", { width: 32, layers: 2, heads: 2 }, 0);
    const master = await LoadedModel.load(toOnnx(model));
    const adapted = new CompactAdaptedPlanner(master, 8, new Random(0));
    const unseen = shopSteps(50, 1);
    const before = await hitsOf(new CompactPlanner(master), unseen);
    const [easy, ...hard] = shopSteps(16);

    await adapted.learn([easy.step], false);
    expect(await hitsOf(adapted, unseen)).toBe(before);
    for (const { step } of hard) await adapted.learn([step], true);
    expect(before).toBeLessThan(0.5);
    expect(await hitsOf(adapted, unseen)).toBeGreaterThan(0.8);
    expect(await hitsOf(new CompactPlanner(master), unseen)).toBe(before);
    await adapted.close();
  });
});
