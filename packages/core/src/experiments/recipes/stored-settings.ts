import { isFields } from "../../common/index.ts";
import type { Settings } from "./sweep.ts";

/** Less those that 0.1.0 filled into every run that explored. */
function withoutRetired(settings: Settings): Settings {
  const { practiceSteps: _practice, partialCredit: _credit, ...kept } = settings;
  return isFields(kept.reference) ? { ...kept, reference: withoutRetired(kept.reference) } : kept;
}

/** A stored run's settings, as today's recipe must be given them to mean the same. */
export function upgradedSettings(recipe: string, settings: Settings): Settings {
  const kept = withoutRetired(settings);
  return recipe === "co-epg" ? { ...kept, baseline: kept.baseline ?? "first" } : kept;
}
