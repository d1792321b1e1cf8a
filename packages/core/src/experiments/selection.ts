import { z } from "zod";
import { InputError, Random, unknownValue } from "../common/index.ts";
import type { Step } from "../gui/index.ts";
import type { Dataset } from "./dataset.ts";

/** The split of steps whose source names none. */
export const UNSPLIT = "all";

/** Some of a dataset's steps. */
export const selectionSchema = z.object({
  dataset: z.string(),
  /** A split that the dataset stores. */
  split: z.string(),
  /** Where validation is carved from this split: the `carved` episodes, or the `kept` others. */
  part: z.enum(["whole", "kept", "carved"]),
  tags: z.record(z.string(), z.string()),
  /** Only these episodes. */
  episodes: z.array(z.string()).optional(),
  /** Only about this share of the episodes, always the same ones. */
  subset: z.number().optional(),
  /** Of those, only about this share, drawn by this seed. */
  sample: z.object({ share: z.number(), seed: z.string() }).optional(),
  /** Only the first steps, up to this many. */
  limit: z.number().int().positive().nullable(),
});
export type Selection = z.infer<typeof selectionSchema>;

const CARVED_SHARE = 0.1;
/** A tenth of fewer episodes than this might be none at all. */
const FEWEST_EPISODES_TO_CARVE = 100;

const storedSplits = (dataset: Dataset): string[] => Object.keys(dataset.manifest.splits);

export function isTestSplit(split: string): boolean {
  return /^test/i.test(split);
}

/** The split that a missing validation split is carved from. */
export function carvedFrom(dataset: Dataset): string | undefined {
  if (storedSplits(dataset).includes("validation")) return undefined;
  return ["train", UNSPLIT].find(
    (split) => (dataset.statistics[split]?.episodes ?? 0) >= FEWEST_EPISODES_TO_CARVE,
  );
}

/** The stored splits, and `validation` where it can be carved. */
export function splitsOf(dataset: Dataset): string[] {
  return [...storedSplits(dataset), ...(carvedFrom(dataset) ? ["validation"] : [])];
}

/** The split to use when none is named. Throws `InputError` where that would be a guess. */
export function defaultSplit(dataset: Dataset, purpose: "training" | "testing"): string {
  const stored = storedSplits(dataset);
  const usual = purpose === "training" ? "train" : "test";
  const split = stored.includes(usual) ? usual : stored.length === 1 ? stored[0] : undefined;
  if (split !== undefined) return split;
  throw InputError.at(
    "split",
    `the dataset has no split "${usual}". Name one of: ${splitsOf(dataset).join(", ")}.`,
  );
}

export function wholeSplit(dataset: string, split: string): Selection {
  return { dataset, split, part: "whole", tags: {}, limit: null };
}

/** A split by its name. Training leaves out the episodes that are carved for validation. */
export function selectSplit(
  dataset: Dataset,
  split: string,
  purpose: "training" | "testing",
): Selection {
  const known = splitsOf(dataset);
  if (!known.includes(split)) throw InputError.at("split", unknownValue("split", split, known));
  const source = carvedFrom(dataset);
  if (source && split === "validation")
    return { ...wholeSplit(dataset.id, source), part: "carved" };
  return {
    ...wholeSplit(dataset.id, split),
    part: split === source && purpose === "training" ? "kept" : "whole",
  };
}

/** Whole episodes of a selection, drawn at random, with about this many steps in all. */
export function subsetOf(dataset: Dataset, selection: Selection, steps: number): Selection {
  const share = { whole: 1, kept: 1 - CARVED_SHARE, carved: CARVED_SHARE }[selection.part];
  const available = share * (dataset.statistics[selection.split]?.steps ?? 0);
  return steps < available ? { ...selection, subset: steps / available } : selection;
}

/** The names of the splits that a selection has steps of. */
export function splitsTouched(dataset: Dataset, { split, part }: Selection): string[] {
  if (split !== carvedFrom(dataset) || part === "kept") return [split];
  return [split, "validation"];
}

/** Whether a selection takes a step, its limit aside. Carving depends on the episode's id alone. */
export function isSelected(selection: Selection, step: Step): boolean {
  const { part, tags, episodes, subset, sample } = selection;
  if (subset && new Random("subset", step.episode).next() >= subset) return false;
  if (episodes && !episodes.includes(step.episode)) return false;
  if (sample && new Random("sample", sample.seed, step.episode).next() >= sample.share)
    return false;
  if (Object.entries(tags).some(([tag, value]) => step.tags?.[tag] !== value)) return false;
  if (part === "whole") return true;
  return new Random("carve", step.episode).next() < CARVED_SHARE === (part === "carved");
}
