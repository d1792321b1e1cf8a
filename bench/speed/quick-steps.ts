import { type CompactModel, createModel } from "@tandem/compact";
import { type ObservedStep, observeSteps, type Role } from "@tandem/core/agents";
import { range } from "@tandem/core/common";
import { miniwobSuites } from "@tandem/core/environments";
import { networkOf, networkSetting } from "@tandem/core/experiments";
import { clickAtRandom, withBrowser } from "./clicks.ts";

const SEEDS = 12;

/** Real screens of the quickstart's tasks. A model's time depends on those, not on being right. */
export async function quickSteps(): Promise<ObservedStep[]> {
  const clicked = await withBrowser((browsing) =>
    clickAtRandom(browsing, miniwobSuites["miniwob/quick"], range(SEEDS)),
  );
  return observeSteps(clicked.flatMap(({ steps }) => steps));
}

/** A new model of the size that recipes make by default. */
export function defaultModel(role: Role): CompactModel {
  const size = networkSetting.parse({});
  return createModel(
    role,
    networkOf(size, role === "grounder" ? size.grounderLayers : size.layers),
    0,
  );
}
