import { basename } from "node:path";
import { CompactGrounder, CompactPlanner, LoadedModel } from "@tandem/compact";
import { type Agent, playEpisode } from "@tandem/core/agents";
import { range } from "@tandem/core/common";
import { builtInSuite, FIRST_VALIDATION_SEED, rankedSeeds } from "@tandem/core/environments";
import { findAgent, getModel, type Store, weightsOf } from "@tandem/db";
import { MiniwobEnvironment } from "../../apps/worker/src/environments/miniwob/environment.ts";
import type { Benchmark } from "../benchmark.ts";
import { withBrowser } from "./clicks.ts";
import { interleave, ratiosOf } from "./rounds.ts";
import { AGENT, stepsOf, withTaughtLab } from "./taught-lab.ts";

const TARGETS = { direct: 0.7 };
const SUITE = "miniwob/quick";

/** New ones for each round, or the lab would answer from its stored stages. */
function seedsOf(round: number): number[] {
  return range(rankedSeeds.length, FIRST_VALIDATION_SEED + round * rankedSeeds.length);
}

async function loadAgent({ db, blobs }: Store): Promise<Agent> {
  const spec = (await findAgent(db, AGENT))?.spec;
  if (!spec?.grounder) throw new Error(`The lab has no agent ${AGENT} with a grounder`);
  const load = async (id: string): Promise<LoadedModel> =>
    LoadedModel.load(await blobs.get(weightsOf(await getModel(db, id))));
  return {
    planner: new CompactPlanner(await load(spec.planner)),
    grounder: new CompactGrounder(await load(spec.grounder)),
    avoidRepeats: spec.avoidRepeats,
  };
}

/** An evaluation from its POST to its result, against the same episodes in a bare loop. */
export const evaluate: Benchmark = () =>
  withTaughtLab({ TANDEM_RUNNERS: "1" }, ({ client, store }) =>
    withBrowser(async (browsing) => {
      const suite = builtInSuite(SUITE);
      if (!suite) throw new Error(`There is no suite ${SUITE}`);
      const agent = await loadAgent(store);
      const environment = new MiniwobEnvironment({ ...browsing, saveScreenshot: async () => "" });
      const steps = { tandem: 0, direct: 0 };

      async function throughLab(round: number): Promise<number> {
        const experiment = { recipe: "evaluate", agent: AGENT, suite: SUITE };
        const start = performance.now();
        const path = await client.complete("/experiments", {
          ...experiment,
          name: `round-${round}`,
          seeds: seedsOf(round),
        });
        const time = performance.now() - start;
        const played = await stepsOf(store, basename(path));
        steps.tandem += played;
        return time / played;
      }

      const direct = async (round: number): Promise<number> => {
        let played = 0;
        const start = performance.now();
        for (const task of suite.tasks) {
          for (const seed of seedsOf(round)) {
            const assignment = { task, seed, maxSteps: suite.maxSteps };
            played += (await playEpisode(agent, environment, assignment)).steps.length;
          }
        }
        steps.direct += played;
        return (performance.now() - start) / played;
      };

      // The lab's runner is warm from teaching, so this side gets a round to warm up too.
      await direct(-1);
      steps.direct = 0;
      const paces = await interleave({ tandem: throughLab, direct });
      const { ratios, misses } = ratiosOf(paces, TARGETS);
      return { figures: { ratios, ...paces, steps }, misses };
    }),
  );
