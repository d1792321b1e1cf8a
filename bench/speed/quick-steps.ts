import type { Role } from "@tandem/core/agent";
import { range } from "@tandem/core/common";
import { type ObservedStep, observeSteps } from "@tandem/core/planning";
import { networkOf, networkSetting } from "@tandem/core/recipes";
import { suites } from "@tandem/core/suites";
import { type CompactModel, createModel } from "../../apps/worker/src/models/compact/index.ts";
import { clickAtRandom, withBrowser } from "./clicks.ts";

const SEEDS = 12;

/** Real screens of the quickstart's tasks. A model's time depends on those, not on being right. */
export async function quickSteps(): Promise<ObservedStep[]> {
  const clicked = await withBrowser((browsing) =>
    clickAtRandom(browsing, suites["miniwob/quick"], range(SEEDS)),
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
