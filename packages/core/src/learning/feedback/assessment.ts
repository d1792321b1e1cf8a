import { z } from "zod";
import { type Critic, type Judge, labelSchema, type Rule, rulesFor } from "../../agents/index.ts";
import { at, groupBy, mean } from "../../common/index.ts";
import { type Metric, rateOf } from "../../scoring/index.ts";
import type { LabelledStep } from "./labelled-steps.ts";
import { recordOf } from "./self-play.ts";

/** A labelled action, and what a critic made of it. */
export const assessedLabelSchema = labelSchema
  .pick({ episode: true, kind: true, right: true })
  .extend({
    site: z.string().optional(),
    score: z.number(),
    accepted: z.boolean(),
    /** The judge's ruling on that verdict, or the verdict itself where the judge gave none. */
    acceptedWithJudge: z.boolean(),
    /** The judge was asked about a recorded step, and gave no ruling. */
    judgeFailed: z.boolean(),
    /** It is the planner's own first candidate. */
    plannerAccepted: z.boolean(),
    /** The planner's first candidate on this step was wrong. */
    plannerWrong: z.boolean(),
  });
export type AssessedLabel = z.infer<typeof assessedLabelSchema>;

export async function assess(
  steps: readonly LabelledStep[],
  { critic, judge, rules }: { critic: Critic; judge?: Judge; rules: readonly Rule[] },
): Promise<AssessedLabel[]> {
  const requests = steps.map(({ observation, labels, site }) => ({
    observation,
    actions: labels.map(({ action }) => action),
    rules: rulesFor(rules, site),
  }));
  const critiques = await critic.review(requests);
  const rows = steps.flatMap((step, position) =>
    step.labels.map((label, member) => ({
      step,
      label,
      rules: at(requests, position).rules,
      critique: at(at(critiques, position), member),
    })),
  );
  const rulings = await judge?.rule(
    rows.map(({ step, label, rules: own, critique }) => ({
      observation: step.observation,
      action: label.action,
      critique: { ...critique, correction: undefined },
      rules: own,
      record: label.altered ? undefined : recordOf(step.observed),
    })),
  );
  return rows.map(
    (
      { step, label: { episode, kind, right, rank, altered }, critique: { score, accepted } },
      position,
    ) => {
      const ruling = rulings?.[position];
      const plannerWrong = step.labels.some((label) => label.rank === 0 && !label.right);
      return {
        episode,
        kind,
        right,
        site: step.site,
        score,
        accepted,
        acceptedWithJudge: ruling && "right" in ruling ? ruling.right : accepted,
        judgeFailed: ruling !== undefined && "failure" in ruling && !altered,
        plannerAccepted: rank === 0,
        plannerWrong,
      };
    },
  );
}

const ACTIONS_BY_EPISODE = { unit: "action", drawn: "episode" } as const;

/** The mean of the accuracies on right and on wrong actions. Null without both. */
export function balancedAccuracy(
  findings: readonly AssessedLabel[],
  verdict: "accepted" | "acceptedWithJudge" | "plannerAccepted" = "accepted",
): Metric | null {
  if (new Set(findings.map(({ right }) => right)).size < 2) return null;
  return rateOf(
    findings.map((finding, index) => ({
      cluster: finding.episode,
      id: String(index),
      value: Number(finding[verdict] === finding.right),
      stratum: String(finding.right),
    })),
    ACTIONS_BY_EPISODE,
  );
}

/** For each tenth of the score's range that was used: the mean score, and how often the action was right. */
export function calibration(
  findings: readonly AssessedLabel[],
): { score: number; right: Metric }[] {
  return [...groupBy(findings, ({ score }) => Math.min(9, Math.floor(10 * score))).values()]
    .map((bin) => ({
      score: mean(bin.map(({ score }) => score)),
      right: rateOf(
        bin.map(({ episode, right }, index) => ({
          cluster: episode,
          id: String(index),
          value: Number(right),
        })),
        ACTIONS_BY_EPISODE,
      ),
    }))
    .sort((a, b) => a.score - b.score);
}
