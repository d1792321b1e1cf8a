import type { AgentSpec } from "../../../agents/index.ts";

import { type Metrics, pairedDifference, rateOf } from "../../../scoring/index.ts";
import type { Lab } from "../../lab.ts";
import type { TableReport } from "../../report.ts";
import { type Measurement, measure } from "../evaluate-offline.ts";
import { startOf } from "../start.ts";
import { type Training, train } from "../training.ts";
import { type Evolution, evolve, type Study } from "./evolve.ts";

/** The gradient steps that the planner takes in a whole run, GRPO's included. */
function plannerBudget({ settings, data, starts, untrained }: Study): Training {
  const { rounds, plannerSteps, grpo, batchSize, seed } = settings;
  const { learningRate } = starts.planner;
  return {
    model: untrained.planner,
    data,
    steps: rounds * (plannerSteps + grpo.steps),
    batchSize,
    learningRate,
    seed,
  };
}

/** One model that points by itself. */
export async function endToEnd(
  lab: Lab,
  study: Study,
): Promise<{ agent: AgentSpec; last: Measurement }> {
  const start = startOf("planner", study.settings, study.models, true);
  const model = study.settings.skills
    ? study.untrained.planner
    : (await lab.initialise("Create the model", start.input)).model;
  const agent = {
    ...study.untrained,
    planner: await train(lab, "Train the model", { ...plannerBudget(study), model }),
    grounder: null,
  };
  return { agent, last: await measure(lab, "the end-to-end model", agent, study.heldOut) };
}

/** Both models on the first plans alone, for as many gradient steps as Co-EPG gives each. */
export async function plainFineTuning(
  lab: Lab,
  study: Study,
  plans: string[],
): Promise<Measurement> {
  const { rounds, grounderSteps, labelSmoothing } = study.settings;
  const training = { ...plannerBudget(study), plans };
  const [planner, grounder] = await Promise.all([
    train(lab, "Train the planner", { ...training, labelSmoothing }),
    train(lab, "Train the grounder", {
      ...training,
      model: study.untrained.grounder,
      steps: rounds * grounderSteps,
      learningRate: study.starts.grounder.learningRate,
    }),
  ]);
  return measure(lab, "the agent", { ...study.untrained, planner, grounder }, study.heldOut);
}

/** Runs what a gain must be read against, and reports it all in one table. */
export async function runControls(
  lab: Lab,
  study: Study,
  main: Evolution,
  plain: Measurement,
): Promise<Metrics> {
  const own = study.settings.pools.planners ? "named" : study.settings.firstPools;
  const other = own === "text" ? "rich" : "text";
  const [single, otherPools] = await Promise.all([
    endToEnd(lab.within("end to end"), study),
    own !== "named" &&
      evolve(lab.within(`${other} first pools`), {
        ...study,
        settings: { ...study.settings, firstPools: other },
      }),
  ]);

  const over = (after: Measurement, before: Measurement): ReturnType<typeof pairedDifference> =>
    pairedDifference(after.score.items, before.score.items);
  const row = (
    label: string,
    measured: Measurement,
    start?: Measurement,
  ): TableReport["rows"][number] => ({
    label,
    cells: [
      rateOf(measured.score.items),
      start ? over(measured, start) : null,
      measured === main.last ? null : over(measured, main.last),
    ],
  });
  await lab.report({
    kind: "table",
    title: "Beside its controls",
    note: "Plain fine-tuning gives each model as many gradient steps as Co-EPG does, and the end-to-end model takes the planner's. The first agent is the first fine-tuned one of the same pools.",
    rowHeading: "Agent",
    columns: [
      { label: "Step success" },
      { label: "Over the first agent", difference: true },
      { label: "Against Co-EPG", difference: true },
    ],
    rows: [
      row(`First fine-tuned agent, ${own} pools`, main.first),
      row(`Co-EPG, ${own} pools`, main.last, main.first),
      row(`Plain fine-tuning, ${own} pools`, plain, main.first),
      row("One end-to-end model", single.last),
      ...(otherPools
        ? [
            row(`First fine-tuned agent, ${other} pools`, otherPools.first),
            row(`Co-EPG, ${other} pools`, otherPools.last, otherPools.first),
          ]
        : []),
    ],
    chart: 0,
  });
  return {
    gainOverPlainFineTuning: over(main.last, plain),
    gainOverEndToEnd: over(main.last, single.last),
    ...(otherPools && { gainFromOtherPools: over(otherPools.last, otherPools.first) }),
  };
}
