import type { Step } from "../gui/index.ts";
import type { DatasetStatistics } from "./dataset.ts";

export const TAG_VALUES_KEPT = 200;

type Counts = Record<string, number>;

function addCounts(all: readonly Counts[], limit = Number.POSITIVE_INFINITY): Counts {
  const totals = new Map<string, number>();
  for (const [key, count] of all.flatMap((counts) => Object.entries(counts))) {
    totals.set(key, (totals.get(key) ?? 0) + count);
  }
  return Object.fromEntries(
    [...totals].sort(([a, x], [b, y]) => y - x || (a < b ? -1 : 1)).slice(0, limit),
  );
}

/** The statistics of several sets of whole episodes, taken together. */
export function addStatistics(parts: readonly DatasetStatistics[]): DatasetStatistics {
  const total = (read: (part: DatasetStatistics) => number): number =>
    parts.reduce((sum, part) => sum + read(part), 0);
  const tagCounts = new Map<string, Counts[]>();
  for (const [tag, counts] of parts.flatMap(({ tags }) => Object.entries(tags))) {
    tagCounts.set(tag, tagCounts.get(tag) ?? []);
    tagCounts.get(tag)?.push(counts);
  }
  return {
    episodes: total((part) => part.episodes),
    steps: total((part) => part.steps),
    stepsWithImage: total((part) => part.stepsWithImage),
    stepsWithElements: total((part) => part.stepsWithElements),
    stepsWithStepInstruction: total((part) => part.stepsWithStepInstruction),
    actionTypes: addCounts(parts.map(({ actionTypes }) => actionTypes)),
    tags: Object.fromEntries(
      [...tagCounts].map(([tag, all]) => [tag, addCounts(all, TAG_VALUES_KEPT)]),
    ),
  };
}

export function statisticsOf(steps: readonly Step[]): DatasetStatistics {
  const each = steps.map((step) => ({
    episodes: 0,
    steps: 1,
    stepsWithImage: Number(step.screen?.image !== undefined),
    stepsWithElements: Number((step.screen?.elements?.length ?? 0) > 0),
    stepsWithStepInstruction: Number(step.stepInstruction !== undefined),
    actionTypes: { [step.action.type]: 1 },
    tags: Object.fromEntries(
      Object.entries(step.tags ?? {}).map(([tag, value]) => [tag, { [value]: 1 }]),
    ),
  }));
  return { ...addStatistics(each), episodes: new Set(steps.map(({ episode }) => episode)).size };
}
