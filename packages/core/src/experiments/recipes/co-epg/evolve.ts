import { at, InputError, range } from "../../../common/index.ts";
import { planQuality } from "../../../learning/index.ts";
import type { Lab } from "../../lab.ts";
import type { View } from "../../operations/operation-parts.ts";
import { type Measurement, measure } from "../evaluate-offline.ts";
import { reinforce } from "../grpo.ts";
import type { RecipeInputs } from "../recipe.ts";
import { giveSkills } from "../skilled-start.ts";
import { type AgentStarts, createAgent } from "../start.ts";
import type { TrainTestSplit } from "../study.ts";
import { type TwoModelSpec, train } from "../training.ts";
import { firstPools, membersOf, type Pools, poolsAfter } from "./pools.ts";
import type { CoEpgSettings } from "./settings.ts";

export interface Study extends TrainTestSplit {
  settings: CoEpgSettings;
  models: RecipeInputs["models"];
  starts: AgentStarts;
  untrained: TwoModelSpec;
}

export interface Evolution {
  agent: TwoModelSpec;
  /** The plans of the first pools. */
  firstPlans: string[];
  /** The first fine-tuned agent, before any GRPO. */
  first: Measurement;
  last: Measurement;
}

/** With `skillsFrom`, its planner has the skills of those steps. */
export async function firstAgent(
  lab: Lab,
  starts: AgentStarts,
  skillsFrom: View | false,
): Promise<TwoModelSpec> {
  const agent = await createAgent(lab, starts);
  if (!skillsFrom) return agent;
  const planner = await giveSkills(lab, "Learn the jobs", {
    model: agent.planner,
    data: skillsFrom,
  });
  return { ...agent, planner, avoidRepeats: false };
}

/** Co-EPG: both models learn from verified plans, the planner learns from the grounders, and both join the pools. */
export async function evolve(lab: Lab, study: Study): Promise<Evolution> {
  const { settings, data, starts } = study;
  const { batchSize, labelSmoothing } = settings;
  const pools = firstPools(membersOf(settings, study.models));
  const firstPlans = await buildPlans(lab, study, 0, pools);

  const agents: TwoModelSpec[] = [];
  const scores: Measurement[] = [];
  let plans = firstPlans;
  for (const round of range(settings.rounds, 1)) {
    const last = agents.at(-1) ?? study.untrained;
    const training = { data, plans, batchSize, seed: seedOf(settings, round) };
    const [imitator, grounder] = await Promise.all([
      train(lab, `Round ${round}: fine-tune the planner`, {
        ...training,
        model: last.planner,
        steps: settings.plannerSteps,
        learningRate: starts.planner.learningRate,
        labelSmoothing,
      }),
      train(lab, `Round ${round}: fine-tune the grounder`, {
        ...training,
        model: last.grounder,
        steps: settings.grounderSteps,
        learningRate: starts.grounder.learningRate,
      }),
    ]);
    const [planner] = await Promise.all([
      learnFromGrounders(lab, study, round, imitator, grounder),
      round === 1 &&
        scoreRound(lab, study, 0, { ...last, planner: imitator, grounder }).then((score) =>
          scores.push(score),
        ),
    ]);

    const agent = { ...last, planner, grounder };
    agents.push(agent);
    scores.push(await scoreRound(lab, study, round, agent));
    plans = await buildPlans(lab, study, round, poolsAfter(pools, agents));
  }
  return {
    agent: at(agents, settings.rounds - 1),
    firstPlans,
    first: at(scores, 0),
    last: at(scores, settings.rounds),
  };
}

const seedOf = ({ seed }: CoEpgSettings, round: number): number => 100 * seed + round;

async function buildPlans(
  lab: Lab,
  { settings, data }: Study,
  round: number,
  pools: Pools,
): Promise<string[]> {
  const { quorum, samples, temperature } = settings;
  // The first pools do not sample, so every seed shares their plans.
  const seed = round === 0 ? 0 : seedOf(settings, round);
  const { plans, counts } = await lab.verifyPlans(`Round ${round}: write and verify plans`, {
    data,
    ...pools,
    quorum,
    samples,
    temperature,
    seed,
  });
  if (counts.distinct === 0) {
    throw InputError.at(
      settings.pools.planners ? "pools" : "firstPools",
      `none of round ${round}'s ${counts.written} plans was verified. Try ${settings.pools.planners ? "other" : "rich first"} pools, or a lower quorum.`,
    );
  }
  const { purity, diversity, coverage } = planQuality(counts);
  const point = { axis: "round", x: round };
  await lab.plot([
    { ...point, chart: "Plan purity", series: "plans that ground", unit: "rate", y: purity },
    {
      ...point,
      chart: "Plan purity",
      series: "steps with a verified plan",
      unit: "rate",
      y: coverage,
    },
    {
      ...point,
      chart: "Plan diversity",
      series: "verified plans a step",
      unit: "number",
      y: diversity,
    },
  ]);
  return plans;
}

/** C-DREM: the fixed grounders and the one just trained reward the planner's plans. */
function learnFromGrounders(
  lab: Lab,
  { settings, data, models, starts }: Study,
  round: number,
  planner: string,
  grounder: string,
): Promise<string> {
  const { reward, batchSize } = settings;
  const { fixed } = membersOf(settings, models);
  const grounders = [
    ...fixed.map(({ id, name }) => ({ name, model: id, prior: reward.fixedPrior })),
    { name: "trained grounder", model: grounder, prior: reward.trainedPrior },
  ];
  return reinforce(lab, `Round ${round}: GRPO`, settings, {
    start: starts.planner,
    model: planner,
    data,
    batchSize,
    seed: seedOf(settings, round),
    ensemble: { grounders, weighting: reward.weighting },
  });
}

/** Also scores a planner that can point by itself: the gap between the two is what Co-EPG can close. */
async function scoreRound(
  lab: Lab,
  { heldOut, starts }: Study,
  round: number,
  agent: TwoModelSpec,
): Promise<Measurement> {
  const name = round === 0 ? "the first fine-tuned agent" : `round ${round}'s agent`;
  const [grounded, meant] = await Promise.all([
    measure(lab, name, agent, heldOut),
    starts.planner.points &&
      measure(lab, `${name} without its grounder`, { ...agent, grounder: null }, heldOut),
  ]);
  const point = { chart: "Held-out step success", axis: "round", unit: "rate", x: round } as const;
  await lab.plot(
    Object.entries({ agent: grounded, ...(meant && { "what the planner meant": meant }) }).flatMap(
      ([series, { score }]) => {
        const metric = score.metrics.stepSuccess;
        return metric
          ? [{ ...point, series, y: metric.value, low: metric.low, high: metric.high }]
          : [];
      },
    ),
  );
  return grounded;
}
