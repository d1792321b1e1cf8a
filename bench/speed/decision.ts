import {
  CompactCritic,
  CompactGrounder,
  type CompactModel,
  CompactPlanner,
  fineTune,
  LoadedModel,
  toOnnx,
  withFeatures,
} from "@tandem/compact";
import { type Agent, decide, type ObservedStep } from "@tandem/core/agents";
import { at, mean, range } from "@tandem/core/common";
import { type Benchmark, median, rounded } from "../benchmark.ts";
import { defaultModel, quickSteps } from "./quick-steps.ts";
import { ROUNDS } from "./rounds.ts";

const TARGET_MS = 15;
const CANDIDATES = 3;

/** Training gives the models their vocabularies, without which they would have less to add up. */
async function guidedAgent(steps: readonly ObservedStep[]): Promise<Agent> {
  const brief = { steps: 30, batchSize: 32, learningRate: 0.003, seed: 0, onStep: async () => {} };
  const planner = (await fineTune(defaultModel("planner"), steps, brief)).model;
  const grounder = (await fineTune(defaultModel("grounder"), steps, brief)).model;
  const critic = withFeatures(defaultModel("critic"), planner.card.vocabulary);
  const load = (model: CompactModel): Promise<LoadedModel> => LoadedModel.load(toOnnx(model));
  return {
    planner: new CompactPlanner(await load(planner)),
    grounder: new CompactGrounder(await load(grounder)),
    avoidRepeats: true,
    guidance: {
      critic: new CompactCritic(await load(critic)),
      candidates: CANDIDATES,
      plannerWeight: 1,
      rules: [],
    },
  };
}

/** One guided decision at a time: the plans, their grounding, and the critic's choice. */
export const decision: Benchmark = async () => {
  const steps = await quickSteps();
  const agent = await guidedAgent(steps);
  const times: number[] = [];
  const candidates: number[] = [];
  for (const _round of range(ROUNDS)) {
    for (const step of steps) {
      // A copy, so that nothing that is remembered of a screen serves the next round.
      const observation = structuredClone(step.observation);
      const start = performance.now();
      const [decided] = await decide(agent, [{ observation }]);
      times.push(performance.now() - start);
      candidates.push(decided?.candidates?.length ?? 0);
    }
  }
  const medianMs = rounded(median(times));
  const slow = at(
    times.toSorted((a, b) => a - b),
    Math.floor(0.95 * times.length),
  );
  const misses =
    medianMs > TARGET_MS ? [`a decision took ${medianMs} ms, over ${TARGET_MS} ms`] : [];
  if (median(candidates) < CANDIDATES) misses.push(`most had under ${CANDIDATES} candidates`);
  return {
    figures: {
      medianMs,
      p95Ms: rounded(slow),
      decisions: times.length,
      meanCandidates: rounded(mean(candidates)),
    },
    misses,
  };
};
