import type { SiteRules } from "../sites/settings.ts";
import type { SignIn, SiteAccess } from "../sites/site.ts";
import type { OwnTask } from "./own-suite.ts";
import type { SeedSplit } from "./seeds.ts";

// What `tandem record` and the recorder's process, both of one checkout, say to each other.

export interface DemonstrationOrder {
  tasks: { id: string; definition: OwnTask }[];
  /** For each task. */
  episodes: number;
  split: SeedSplit;
  /** Episodes are added to those that it holds. */
  folder: string;
}

export interface RecordingOrder {
  chromium: string;
  site: SiteAccess & SiteRules;
  /** Whether to begin by signing in. */
  signIn: boolean;
  /** A module that stands in for the person. */
  script?: string;
  demonstrations?: DemonstrationOrder;
}

export interface RecordingOutcome {
  /** Only when no demonstrations were ordered. */
  signIn?: SignIn;
  saved: number;
  /** Why it stopped early. What was saved until then is kept. */
  failure?: string;
}
