import { groupBy } from "../common/index.ts";
import { ASSUMED_SCREEN } from "../gui/index.ts";
import { countWithExamples } from "./examples.ts";
import type { ScoreCounts } from "./offline-score.ts";
import type { Gap } from "./protocol.ts";
import { byStep, describeStep, type StepKey, type StepRecord } from "./step-record.ts";
import type { FailureCause } from "./verdict.ts";

type Irregularity = Exclude<keyof ScoreCounts, "episodes" | "steps" | "correct">;

const { width, height } = ASSUMED_SCREEN;

/** Counts all that did not pair up or could not be judged in full, with a warning for each kind. */
export function irregularities(
  records: readonly StepRecord[],
  surplus: { duplicate: readonly StepKey[]; unknown: readonly StepKey[] },
): { counts: Record<Irregularity, number>; warnings: string[] } {
  const warnings: string[] = [];
  const report = (what: string, cases: readonly StepKey[]): number => {
    if (cases.length > 0) {
      warnings.push(`${what}: ${countWithExamples(cases.toSorted(byStep), describeStep)}.`);
    }
    return cases.length;
  };
  const byCause = groupBy(records, ({ verdict }) => verdict.cause);
  const withGaps = records.filter(({ gaps }) => Object.values(gaps).includes(true));
  const failed = (cause: FailureCause): StepRecord[] => byCause.get(cause) ?? [];
  const lacking = (gap: Gap): StepRecord[] => withGaps.filter(({ gaps }) => gaps[gap]);

  const counts = {
    missing: report("Steps with a missing prediction, counted as wrong", failed("missing")),
    unparsable: report("Unparsable predictions, counted as wrong", failed("unparsable")),
    duplicate: report("Duplicate predictions, each step scored once", surplus.duplicate),
    conflicting: report("Steps whose duplicates disagree, counted as wrong", failed("conflicting")),
    unknown: report("Predictions for unknown steps, not scored", surplus.unknown),
    withoutTarget: report(
      "Steps without the boxes or target that this protocol needs, counted as wrong",
      lacking("withoutTarget"),
    ),
    withoutScreenSize: report(
      `Steps without a screen size, judged as ${width}x${height}`,
      lacking("withoutScreenSize"),
    ),
    unresolved: report(
      "Predictions that the screen's elements cannot place, counted as wrong",
      lacking("unresolved"),
    ),
  };
  report(
    "Outputs that were read after a repair",
    records.filter(({ prediction }) => prediction?.repairs),
  );
  return { counts, warnings };
}
