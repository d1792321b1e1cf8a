import type { Action, Step } from "../gui/index.ts";
import type { Verdict } from "./verdict.ts";

export const offlineProtocolNames = [
  "tandem",
  "screenspot",
  "mind2web",
  "mind2web-point",
  "androidcontrol-box",
  "androidcontrol-distance",
  "androidcontrol-lenient",
  "aitw",
  "gui-odyssey",
] as const;
export type OfflineProtocolName = (typeof offlineProtocolNames)[number];

/** How steps add up to a score: what counts equally. */
export type Headline =
  | { over: "steps" }
  | { over: "episodes" }
  | {
      over: "strata";
      /** What the benchmark calls its strata, and how many it has. */
      noun: string;
      expected: number;
      /** Steps are pooled unless every one has a stratum. */
      stratumOf(step: Step): string | undefined;
    };

/** What a step lacks that its protocol needs. Each kind is counted, and raises a warning. */
export type Gap = "withoutTarget" | "withoutScreenSize" | "unresolved";

export interface OfflineProtocol {
  name: OfflineProtocolName;
  /** Raised whenever a verdict or the headline could change. */
  version: number;
  description: string;
  headline: Headline;
  /** Without an action, every part that applies to the step is wrong. */
  judge(step: Step, action: Action | undefined): Verdict;
  gaps(step: Step, action: Action | undefined): Partial<Record<Gap, boolean>>;
}
