import { z } from "zod";
import type { Ability, Network } from "../../agents/index.ts";
import { oneLine, unknownValue } from "../../common/index.ts";
import {
  builtInSuite,
  builtInSuites,
  isReservedName,
  workerKindOf,
} from "../../environments/index.ts";
import { cutTargetPolicies, markMethods } from "../../heuristics/index.ts";
import { levels } from "../../scoring/index.ts";

// Settings that several recipes share. `reference` tells the launch form which names to offer.

const referenceTo = (reference: "suite" | "agent" | "dataset"): z.ZodString =>
  oneLine(1000).meta({ reference });

export const DEFAULT_SUITE = "miniwob/quick";

export const agentSetting = referenceTo("agent");
export const datasetSetting = referenceTo("dataset");

/** Only a lab knows its own and its workers' suites, but a slip in a built-in one's name shows without it. */
export const suiteSetting = referenceTo("suite")
  .overwrite((name) => (isReservedName(name) ? name.toLowerCase() : name))
  .refine((name) => !isReservedName(name) || Boolean(builtInSuite(name) ?? workerKindOf(name)), {
    error: ({ input }) =>
      unknownValue(
        "suite",
        String(input),
        builtInSuites().map(({ name }) => name),
      ),
  })
  .meta({ reference: "suite" });

export const whole = (least: number, most: number): z.ZodNumber =>
  z.number().int().min(least).max(most);

export const seedSetting = whole(0, 2 ** 31 - 1)
  .default(0)
  .describe("Seeds the starting weights and every random choice in training.");

export const evaluateOnSetting = z
  .enum(["test", "validation"])
  .default("test")
  .describe("The seeds of the evaluations. Tune on validation; only test ranks.");

const HEAD_WIDTH = 16;

export const networkSetting = z
  .strictObject({
    width: whole(HEAD_WIDTH, 512)
      .multipleOf(HEAD_WIDTH)
      .default(64)
      .describe("The size of each token's vector."),
    layers: whole(1, 12).default(3).describe("The planner's transformer layers."),
    grounderLayers: whole(1, 12).default(2).describe("The grounder's transformer layers."),
  })
  .prefault({})
  .describe("The size of new compact models.");
export type NetworkSetting = z.infer<typeof networkSetting>;

export function networkOf(
  { width }: NetworkSetting,
  layers: number,
  without: Ability[] = [],
): Network {
  return { width, layers, heads: width / HEAD_WIDTH, ...(without.length > 0 && { without }) };
}

export const batchSizeSetting = whole(1, 1024)
  .default(32)
  .describe("Steps of the dataset in each gradient step.");

export const learningRateSetting = z
  .number()
  .positive()
  .max(1)
  .default(0.003)
  .describe("Adam's peak learning rate.");

export const levelSetting = z
  .enum(levels)
  .default("high")
  .describe("On a dataset: low also shows each step's own instruction.");

export const screenRuleSetting = z
  .strictObject({
    candidates: whole(1, 128).default(100).describe("The most elements that a model is shown."),
    tileHeight: whole(200, 100_000)
      .default(4000)
      .describe("A taller page is tiled, and the best-ranked tile is shown."),
    marks: z
      .enum(markMethods)
      .optional()
      .describe("Finds elements in the pixels of a screen that lists none."),
    cutTargets: z
      .enum(cutTargetPolicies)
      .optional()
      .describe(
        "If a training step's target is cut. By default it fails on steps in Tandem's format, and skips others.",
      ),
  })
  .prefault({})
  .describe("On a dataset: how large screens are cut down.");

const MOST_TAGS = 100;

export const tagsSetting = z
  .record(z.string(), z.string())
  .refine((tags) => Object.keys(tags).length <= MOST_TAGS, `must have at most ${MOST_TAGS} tags.`)
  .default({})
  .describe("On a dataset: only steps with these tags. Such a trial never ranks.");

export const limitSetting = whole(1, 100_000_000)
  .optional()
  .describe("On a dataset: only this many steps. Such a trial never ranks.");

export const splitSetting = z.string().min(1).max(100).optional();

export const trainOnTestSetting = z
  .boolean()
  .default(false)
  .describe("Allow training on a test split. Leaderboards then mark the agent.");
