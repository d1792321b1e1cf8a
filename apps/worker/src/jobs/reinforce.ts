import type { PlanGroup, ReinforceOptions } from "@tandem/compact";
import { referenceBoxes } from "@tandem/core/agents";
import { mean } from "@tandem/core/common";
import type { CurvePoint, Group, InputOf, OutputOf } from "@tandem/core/experiments";
import { actionValue } from "@tandem/core/gui";
import { collapseWarnings, groupHealth, judgeOwnPoint, judgePlans } from "@tandem/core/learning";
import { addCurvePoints, putJson } from "@tandem/db";
import { type JobContext, oneJob } from "./handler.ts";
import { gpusToAnswer, gpusToTrain } from "./support/gpus.ts";
import { runTraining } from "./support/training.ts";

type Batch = Parameters<ReinforceOptions["onBatch"]>[0];

const plansOf = (batches: readonly Batch[]): PlanGroup["plans"][] =>
  batches
    .flatMap(({ groups }) => groups.map(({ plans }) => plans))
    .filter((plans) => plans.length > 0);

function curvePoints(batches: readonly Batch[], x: number): CurvePoint[] {
  const { reward, flatRight, flatWrong } = groupHealth(plansOf(batches));
  const base = { axis: "gradient step", x };
  return [
    { ...base, chart: "GRPO reward", series: "mean reward", unit: "number", y: reward },
    {
      ...base,
      chart: "GRPO KL",
      series: "from the fine-tuned planner",
      unit: "number",
      y: mean(batches.map(({ kl }) => kl)),
    },
    {
      ...base,
      chart: "Clipped ratios",
      series: "share of plans",
      unit: "rate",
      y: mean(batches.map(({ clipped }) => clipped)),
    },
    { ...base, chart: "Flat groups", series: "all right", unit: "rate", y: flatRight },
    { ...base, chart: "Flat groups", series: "all wrong", unit: "rate", y: flatWrong },
  ];
}

/** The group that shows most: one with a screenshot, and with many distinct rewards and plans. */
function showcase(batches: readonly Batch[]): Group[] {
  const variety = ({ observed, plans }: PlanGroup): number =>
    (observed.observation.screen.image ? 1000 : 0) +
    10 * new Set(plans.map(({ reward }) => reward.toFixed(2))).size +
    new Set(plans.map(({ plan }) => plan.description)).size;
  return batches
    .flatMap(({ step, groups }) => groups.map((group) => ({ ...group, gradientStep: step })))
    .toSorted((a, b) => variety(b) - variety(a))
    .slice(0, 1)
    .map(({ observed: { step, observation }, plans, gradientStep }) => ({
      instruction: observation.instruction,
      screen: observation.screen,
      reference: {
        type: step.action.type,
        value: actionValue(step.action),
        boxes: referenceBoxes(step),
      },
      gradientStep,
      plans,
    }));
}

async function judgeOf(
  input: InputOf<"reinforce">,
  { runner }: JobContext,
): Promise<ReinforceOptions["judge"]> {
  if (input.weighting === "own-point") {
    return async (proposals) =>
      proposals.map(({ plans, step }) => plans.map((plan) => judgeOwnPoint(plan, step)));
  }
  const members = await Promise.all(
    input.grounders.map(async ({ model, prior }) => ({
      grounder: await runner.grounder(model),
      prior,
    })),
  );
  const { weighting } = input;
  return (proposals) => judgePlans(proposals, { members, weighting });
}

async function run(
  input: InputOf<"reinforce">,
  context: JobContext,
): Promise<OutputOf<"reinforce">> {
  const { store, stageKey, progress } = context;
  const judge = await judgeOf(input, context);
  const shown: Group[] = [];
  let allFlat = true;
  const trained = await runTraining(input, context, async ({ trainer, data, curveInterval }) => {
    const warnings = new Map<string, string>();
    let recent: Batch[] = [];
    let plottedAt = 0;
    const result = await trainer.reinforce(data, {
      ...input,
      judge,
      async onBatch(batch) {
        progress(batch.step / input.steps);
        recent.push(batch);
        allFlat &&= batch.groups.every(({ plans }) =>
          plans.every(({ advantage }) => advantage === 0),
        );
        if (batch.step - plottedAt < curveInterval && batch.step !== input.steps) return;
        await addCurvePoints(store.db, stageKey, curvePoints(recent, batch.step));
        shown.push(...showcase(recent));
        const groups = plansOf(recent);
        // A warning that keeps coming is given once, with its latest figure.
        for (const warning of collapseWarnings(groupHealth(groups)))
          warnings.set(warning.replace(/\d+/g, ""), warning);
        const unsure = groups
          .flat()
          .some(({ votes }) => votes.some(({ confidence }) => confidence === undefined));
        if (unsure && input.weighting.endsWith("probability")) {
          warnings.set(
            "priors",
            "a grounder gave no confidence for some plans, which were weighed by the priors alone.",
          );
        }
        recent = [];
        plottedAt = batch.step;
      },
    });
    return { ...result, warnings: [...result.warnings, ...warnings.values()] };
  });
  return { ...trained, allFlat, groups: await putJson(store.blobs, shown) };
}

/** The reward's grounders run within the job's own GPUs, so it never waits for a second job. */
export const reinforce = oneJob("reinforce", run, async (input, context) => {
  const grounders =
    input.weighting === "own-point" ? [] : input.grounders.map(({ model }) => model);
  return (await gpusToTrain(input, context)) || gpusToAnswer(context, grounders);
});
