import type { Needs } from "../../agents/index.ts";
import { InputError, unknownValue } from "../../common/index.ts";
import type { ScreenRule } from "../../heuristics/index.ts";
import type { Level } from "../../scoring/index.ts";
import type { Dataset } from "../dataset.ts";
import type { View } from "../operations/operation-parts.ts";
import { defaultSplit, isTestSplit, type Selection, selectSplit, subsetOf } from "../selection.ts";
import { TAG_VALUES_KEPT } from "../statistics.ts";

export interface ViewSettings {
  split?: string;
  tags?: Record<string, string>;
  limit?: number;
  subset?: { train?: number; heldOut?: number };
  level: Level;
  screenRule: ScreenRule;
}

export interface NamedView {
  dataset: Dataset;
  /** The split's name, which for a carved one is not the stored split's. */
  split: string;
  view: View;
}

/** Throws `InputError` for a split, tag or level that the dataset lacks. */
export function selectionOf(
  dataset: Dataset,
  settings: Omit<ViewSettings, "screenRule">,
  purpose: "training" | "testing",
): { split: string; selection: Selection } {
  const { tags = {}, limit = null, level } = settings;
  const split = settings.split ?? defaultSplit(dataset, purpose);
  const all = { ...selectSplit(dataset, split, purpose), tags, limit };
  const steps = settings.subset?.[purpose === "training" ? "train" : "heldOut"];
  const selection = steps ? subsetOf(dataset, all, steps) : all;
  const statistics = dataset.statistics[selection.split];

  const known = new Map(Object.entries(statistics?.tags ?? {}));
  for (const [tag, value] of Object.entries(tags)) {
    if (!known.has(tag))
      throw InputError.at(`tags.${tag}`, unknownValue("tag", tag, [...known.keys()]));
    const values = Object.keys(known.get(tag) ?? {});
    if (!values.includes(value) && values.length < TAG_VALUES_KEPT) {
      throw InputError.at(`tags.${tag}`, unknownValue("value", value, values));
    }
  }
  if (level === "low" && !statistics?.stepsWithStepInstruction) {
    throw InputError.at(
      "level",
      `no step of the split "${split}" has an instruction of its own. Use high.`,
    );
  }
  return { split, selection };
}

export function viewOf(
  dataset: Dataset,
  settings: ViewSettings,
  purpose: "training" | "testing",
): NamedView {
  const { split, selection } = selectionOf(dataset, settings, purpose);
  const { level, screenRule } = settings;
  return { dataset, split, view: { selection, level, screenRule } };
}

/** Compact models choose among a screen's elements; they cannot work from pixels alone. */
export function requireElements({ dataset, split, view }: NamedView): void {
  const { stepsWithElements, stepsWithImage } = dataset.statistics[view.selection.split] ?? {};
  if (stepsWithElements || (stepsWithImage && view.screenRule.marks)) return;
  const advice = stepsWithImage ? " Set screenRule.marks to find them in the screenshots." : "";
  throw InputError.at(
    "dataset",
    `compact models read elements, and no screen of the split "${split}" lists any.${advice}`,
  );
}

/** Throws `InputError` unless the split's screens have what each of these models reads. */
export function requireNeeds(named: NamedView, models: readonly { needs: Needs }[]): void {
  if (models.some(({ needs }) => needs.elements)) requireElements(named);
  const { steps = 0, stepsWithImage = 0 } =
    named.dataset.statistics[named.view.selection.split] ?? {};
  if (models.some(({ needs }) => needs.image) && stepsWithImage < steps / 2) {
    throw InputError.at(
      "dataset",
      `a model here sees only pixels, and ${stepsWithImage} of the ${steps} steps of the split "${named.split}" have a screenshot.`,
    );
  }
}

export function refuseTestSplit({ split }: NamedView, allowed: boolean): void {
  if (allowed || !isTestSplit(split)) return;
  throw InputError.at(
    "split",
    `"${split}" is a test split. To train on it all the same, set trainOnTest: true; leaderboards will mark the agent.`,
  );
}
