import type { Action, Step } from "../gui/index.ts";
import type { Critique } from "./critic.ts";
import type { LabelSource } from "./label.ts";
import type { Observation } from "./planner.ts";
import type { Rule } from "./rule.ts";

export interface Case {
  observation: Observation;
  action: Action;
  /** The critic's view, where there is a critic yet. */
  critique?: Critique;
  rules: readonly Rule[];
  /**
   * The recorded step, for judges that look at the answer or replay its episode. Absent when the
   * observation was altered, so that no record fits it.
   */
  record?: { step: Step; earlier: readonly Step[] };
}

export interface Ruling {
  /** Whether the action serves the task. */
  right: boolean;
  /** Whether the critic's correction does. Absent when there was none to judge. */
  correctionRight?: boolean;
  /** Whether the task is complete after the action, where the judge can tell. */
  complete?: boolean;
}

/** A judge that fails, or answers nonsense, gives no ruling at all. */
export interface NoRuling {
  failure: string;
}

/** Labels training data. A judge never guides an evaluation. */
export interface Judge {
  readonly source: LabelSource;
  /** One answer for each case. */
  rule(cases: readonly Case[]): Promise<(Ruling | NoRuling)[]>;
}
