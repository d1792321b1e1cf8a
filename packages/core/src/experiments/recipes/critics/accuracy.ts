import { z } from "zod";
import {
  type AssessedLabel,
  assessedLabelSchema,
  balancedAccuracy,
  calibration,
} from "../../../learning/index.ts";
import type { Metric } from "../../../scoring/index.ts";
import type { Lab } from "../../lab.ts";
import type { View } from "../../operations/operation-parts.ts";
import type { InputOf } from "../../operations/operations.ts";
import type { TableReport } from "../../report.ts";
import { judgedShare, judgeOf, selfPlay } from "./practice.ts";
import type { CriticSetup } from "./setup.ts";

/** The first agent's own candidates on held-out steps, with the protocol's verdicts as the truth. */
export async function heldOutCandidates(
  lab: Lab,
  title: string,
  { agent, heldOut, rules }: CriticSetup,
  data: View,
  candidates: number,
): Promise<string[]> {
  const judge = { kind: "reference", protocol: heldOut.protocol } as const;
  return (await selfPlay(lab, title, { data, agent, candidates, critic: null, judge, rules }))
    .labels;
}

export async function assessCritic(
  lab: Lab,
  title: string,
  input: InputOf<"assessCritic">,
): Promise<AssessedLabel[]> {
  const { findings } = await lab.assessCritic(title, input);
  return (
    await Promise.all(findings.map((blob) => lab.read(blob, z.array(assessedLabelSchema))))
  ).flat();
}

/**
 * Reports accuracy by tier and draws the calibration, on held-out episodes. `blind` is a critic
 * that trained without the sites `unseen`. Returns the accuracy on the planner's own candidates.
 */
export async function reportAccuracy(
  lab: Lab,
  setup: CriticSetup,
  critics: { critic: string; blind: string; unseen: readonly string[] },
): Promise<Metric | null> {
  const { heldOut, rules, agent, settings } = setup;
  const data = heldOut.view;
  const [own, made] = await Promise.all([
    heldOutCandidates(lab, "Label held-out candidates", setup, data, settings.candidates),
    lab.demonstrate("Make held-out negatives", { data, stepsPerSite: null, rules, seed: 0 }),
  ]);
  const assessAll = async (
    title: string,
    input: Omit<InputOf<"assessCritic">, "labels" | "rules">,
  ): Promise<AssessedLabel[]> => {
    // Apart, because a candidate and a made label can be the same action.
    const sets = {
      candidates: own,
      negatives: [...made.easy, ...made.hard, ...made.demonstrations],
    };
    return (
      await Promise.all(
        Object.entries(sets).map(([name, labels]) =>
          assessCritic(lab, `${title} on ${name}`, { ...input, labels, rules }),
        ),
      )
    ).flat();
  };
  const [alone, judged, blind] = await Promise.all([
    assessAll("Assess the critic", { critic: critics.critic, data, judge: null }),
    assessAll("Assess critic and judge", {
      critic: critics.critic,
      data: judgedShare(setup, data, 0),
      judge: judgeOf(setup, agent),
    }),
    assessAll("Assess the second critic", { critic: critics.blind, data, judge: null }),
  ]);

  const failures = judged.filter(({ judgeFailed }) => judgeFailed).length;
  if (failures > 0)
    await lab.warn(
      `The judge gave no ruling on ${failures} of ${judged.length} held-out actions, where the critic's verdict stands.`,
    );

  const onUnseen = (findings: AssessedLabel[]): AssessedLabel[] =>
    findings.filter(({ site }) => site !== undefined && critics.unseen.includes(site));
  const row = (
    label: string,
    takes: (finding: AssessedLabel) => boolean,
  ): TableReport["rows"][number] => ({
    label,
    cells: [
      balancedAccuracy(alone.filter(takes)),
      balancedAccuracy(judged.filter(takes), "acceptedWithJudge"),
      balancedAccuracy(onUnseen(alone).filter(takes)),
      balancedAccuracy(onUnseen(blind).filter(takes)),
    ],
  });
  const isOwn = ({ kind }: AssessedLabel): boolean => kind === "moderate";
  const peeks =
    settings.judge.kind === "endpoint"
      ? ""
      : " This judge sees the answer, so its columns are no test of it; on easy negatives it gives no ruling.";
  await lab.report({
    kind: "table",
    title: "Critic accuracy",
    note: `Balanced accuracy on held-out episodes. "Unseen" is a second critic that never trained on a fifth of the tasks, scored on those; "seen" is the first critic on the same. Both need five tasks or sites. The judge sees ${Math.round(100 * settings.judge.share)}% of the episodes.${peeks}`,
    rowHeading: "Actions",
    columns: ["Alone", "With the judge", "Seen", "Unseen"].map((label) => ({ label })),
    rows: [
      row("Easy negatives", ({ kind }) => kind === "easy" || kind === "demonstration"),
      row("Moderate: the planner's candidates", isOwn),
      row("Hard negatives", ({ kind }) => kind === "hard" || kind === "demonstration"),
      row(
        "Candidates where the planner's first was wrong",
        (finding) => isOwn(finding) && finding.plannerWrong,
      ),
      {
        label: "Without a critic: accepting the planner's first candidate only",
        cells: [balancedAccuracy(alone.filter(isOwn), "plannerAccepted"), null, null, null],
      },
    ],
  });
  await lab.plot(
    calibration(alone.filter(isOwn)).map(({ score, right: { value, low, high } }) => ({
      chart: "Critic calibration",
      series: "actions that are right",
      axis: "score",
      unit: "rate",
      x: score,
      y: value,
      low,
      high,
    })),
  );
  return balancedAccuracy(alone.filter(isOwn));
}
