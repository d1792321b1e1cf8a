import { isFields } from "../../common/index.ts";
import type { Settings } from "./sweep.ts";

/** A stored run's settings, less those that 0.1.0 filled into every run that explored. */
export function withoutRetired(settings: Settings): Settings {
  const { practiceSteps: _practice, partialCredit: _credit, ...kept } = settings;
  return isFields(kept.reference) ? { ...kept, reference: withoutRetired(kept.reference) } : kept;
}
