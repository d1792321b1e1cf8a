import { z } from "zod";
import type { Needs } from "../../agents/index.ts";
import { InputError } from "../../common/index.ts";
import { offlineProtocolNames } from "../../scoring/index.ts";
import type { Dataset } from "../dataset.ts";
import type { View } from "../operations/operation-parts.ts";
import { splitsOf } from "../selection.ts";
import { budgetSetting } from "./budget.ts";
import { refuseTestSplit, requireNeeds, viewOf } from "./dataset-view.ts";
import { type OfflineEvaluation, offlineProtocolOf } from "./evaluate-offline.ts";
import type { RecipeInputs } from "./recipe.ts";
import { referenceSetting, referenceTarget } from "./reference-steps.ts";
import {
  datasetSetting,
  levelSetting,
  screenRuleSetting,
  splitSetting,
  trainOnTestSetting,
  whole,
} from "./settings.ts";

/** The settings of a method that learns from fixed reference steps and is scored on held-out ones. */
export const studySettings = {
  dataset: datasetSetting
    .optional()
    .describe("The reference steps. Without one, they are first found on reference.suite."),
  reference: referenceSetting,
  split: splitSetting.describe(
    "The dataset's split to train on: by default train, or the only one.",
  ),
  trainOnTest: trainOnTestSetting,
  evaluateOn: splitSetting.describe(
    "The held-out split: by default test, or else validation. Tune on validation.",
  ),
  subset: z
    .strictObject({
      train: whole(1, 100_000_000).optional().describe("About this many training steps."),
      heldOut: whole(1, 100_000_000)
        .optional()
        .describe("About this many steps of each held-out split. Such a trial never ranks."),
    })
    .optional()
    .describe("Only some episodes of a large dataset, drawn at random and the same in every run."),
  protocol: z
    .enum(offlineProtocolNames)
    .optional()
    .describe("The scoring rule. By default the dataset's own."),
  level: levelSetting,
  screenRule: screenRuleSetting,
  budget: budgetSetting,
};
export type StudySettings = z.infer<z.ZodObject<typeof studySettings>>;

export interface TrainTestSplit {
  /** The reference steps to learn from. They never change. */
  data: View;
  heldOut: OfflineEvaluation;
}

/** Throws `InputError`. */
export function splitForTraining(settings: StudySettings, dataset: Dataset): TrainTestSplit {
  const training = viewOf(dataset, settings, "training");
  refuseTestSplit(training, settings.trainOnTest);

  const others = splitsOf(dataset).filter((split) => split !== training.split);
  const split =
    settings.evaluateOn ?? ["test", "validation"].find((usual) => others.includes(usual));
  if (split === undefined || !others.includes(split)) {
    const advice =
      others.length > 0
        ? `Name one of: ${others.join(", ")}.`
        : "This dataset has none, and is too small to carve one.";
    throw InputError.at("evaluateOn", `needs a split that is not trained on. ${advice}`);
  }
  const heldOut = viewOf(dataset, { ...settings, split }, "testing");
  return {
    data: training.view,
    heldOut: { ...heldOut, protocol: offlineProtocolOf(dataset, settings.protocol) },
  };
}

/** Throws `InputError` for what could not work on the dataset, or on the one that a suite will give. */
export function checkStudy(
  settings: StudySettings,
  inputs: RecipeInputs,
  models: readonly { needs: Needs }[],
): void {
  const { dataset } = inputs;
  if (dataset) {
    requireNeeds(viewOf(dataset, settings, "training"), models);
    requireNeeds(splitForTraining(settings, dataset).heldOut, models);
    return;
  }
  const { reference, level, split = "train", evaluateOn = "test" } = settings;
  referenceTarget(reference, inputs);
  if (!reference.screenshots && models.some(({ needs }) => needs.image))
    throw InputError.at(
      "reference.screenshots",
      "must be true, since a model here sees only pixels.",
    );
  if (split !== "train") throw InputError.at("split", "a suite's steps are trained on as train.");
  if (level === "low")
    throw InputError.at("level", "a suite's steps have no instructions of their own. Use high.");
  if (evaluateOn !== "test" && evaluateOn !== "validation") {
    throw InputError.at("evaluateOn", "a suite's steps are held out as test or validation.");
  }
}
