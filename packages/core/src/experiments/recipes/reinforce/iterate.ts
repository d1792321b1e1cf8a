import { counted, InputError, mean, Random, range } from "../../../common/index.ts";
import { drawSeed, FULL_REWARD } from "../../../environments/index.ts";
import { type GroupSummary, TaskSampler } from "../../../learning/index.ts";
import type { ChartTitle } from "../../charts.ts";
import type { CurvePoint } from "../../experiment.ts";
import type { Lab } from "../../lab.ts";
import type { OutputOf } from "../../operations/operations.ts";
import { create } from "../start.ts";
import { logTraining } from "../training.ts";
import type { ReinforceSetup } from "./setup.ts";
import { bestOf, type Iterate, type Validated, validate } from "./validate.ts";

const pointAt =
  (x: number) =>
  (chart: ChartTitle, series: string, unit: CurvePoint["unit"], y: number): CurvePoint => ({
    ...{ chart, series, unit, x, y },
    axis: "iteration",
  });

async function reportRollout(
  lab: Lab,
  iteration: number,
  { groups, steps }: OutputOf<"rollout">,
  sampler: TaskSampler,
): Promise<void> {
  const point = pointAt(iteration);
  const returns = groups.flatMap((group) => group.returns);
  const flat = groups.filter((group) => group.flat);
  const solved = flat.filter((group) => mean(group.returns) >= FULL_REWARD).length;
  const share = (count: number): number => count / Math.max(1, groups.length);
  await lab.plot([
    point("Episode reward", "mean over tasks", "number", sampler.meanReturn),
    point("Episode reward", "episodes played", "number", mean(returns)),
    point("Flat groups", "all right", "rate", share(solved)),
    point("Flat groups", "all wrong", "rate", share(flat.length - solved)),
  ]);
  await lab.report({ kind: "rollouts", title: `Iteration ${iteration}`, groups });
  await lab.log(
    `Iteration ${iteration}: played ${counted(returns.length, "episode")} in ${counted(steps, "step")}. Flat groups: ${flat.length} of ${groups.length}`,
  );
}

/** Plays and updates in turn. Returns the planner to keep. */
export async function iterate(lab: Lab, setup: ReinforceSetup): Promise<Iterate> {
  const { settings, agent, suite, tasks, start, critic, temperature, learningRate } = setup;
  const { iterations, harmCost, batchSize, grpo, validation, seed } = settings;
  const { guidance: _, ...unguided } = agent.spec;
  const random = new Random("reinforce", seed);
  const sampler = new TaskSampler(tasks);
  const reference = await create(lab, start);

  const validated: Validated[] = [];
  let state: { model: string; optimiser: string | null } = { model: reference, optimiser: null };
  const learn = async (iteration: number, groups: readonly GroupSummary[]): Promise<void> => {
    const teaching = groups.filter(({ flat }) => critic || !flat).map(({ blob }) => blob);
    if (teaching.length === 0) return;
    const title = `Iteration ${iteration}: update`;
    const updated = await lab.update(title, {
      ...{ ...state, reference, groups: teaching },
      ...{ ...grpo, learningRate, temperature, batchSize, seed },
    });
    await logTraining(lab, title, updated.steps, updated);
    const point = pointAt(iteration);
    await lab.plot([
      point("GRPO KL", "from the start", "number", updated.kl),
      point("Clipped ratios", "share of actions", "rate", updated.clipped),
    ]);
    state = { model: updated.model, optimiser: updated.optimiser };
  };

  for (const done of range(iterations)) {
    const planner = state.model;
    const played = await lab.rollout(`Iteration ${done + 1}: play`, {
      agent: { ...unguided, planner },
      groups: sampler
        .draw(settings.groups, random)
        .map((task) => ({ task, seed: drawSeed("train", random) })),
      ...{ groupSize: grpo.groupSize, temperature, harmCost, critic },
      ...{ maxSteps: suite.maxSteps, protocol: suite.protocol },
    });
    sampler.record(played.groups);
    await reportRollout(lab, done + 1, played, sampler);
    // An update fills one core, so the planner before it is validated meanwhile.
    const isDue = validation.episodes > 0 && done % validation.every === 0;
    const [before] = await Promise.all([
      isDue && validate(lab, setup, { iteration: done, planner }),
      learn(done + 1, played.groups),
    ]);
    if (before) validated.push(before);
  }

  if (state.optimiser === null) {
    throw InputError.at(
      "agent",
      "every group was flat, so there was nothing to learn. If all episodes failed, start from a better agent; if all succeeded, raise the temperature or choose harder tasks.",
    );
  }
  const last = { iteration: iterations, planner: state.model };
  if (validation.episodes === 0) return last;
  return bestOf([...validated, await validate(lab, setup, last)]);
}
