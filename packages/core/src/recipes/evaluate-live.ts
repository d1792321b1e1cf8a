import type { RegisteredAgent } from "../agent/index.ts";
import type { Lab } from "../lab/index.ts";
import {
  type LiveProtocolName,
  liveProtocols,
  type Score,
  scoreOutcomes,
} from "../scoring/index.ts";
import { rankedSeeds, type SuiteName, suites } from "../suites/index.ts";

export interface LiveEvaluation {
  suite: SuiteName;
  protocol: LiveProtocolName;
  seeds: readonly number[];
  screenshots: boolean;
}

/** Plays a suite, scores it and publishes the result. One stage. */
export async function evaluateLive(
  lab: Lab,
  agent: RegisteredAgent,
  evaluation: LiveEvaluation,
): Promise<Score> {
  const { suite, protocol, screenshots } = evaluation;
  const { version, maxSteps } = liveProtocols[protocol];
  const seeds = [...new Set(evaluation.seeds)].sort((a, b) => a - b);
  const title = `Evaluate ${agent.name}`;
  const { outcomes, devices } = await lab.play(title, {
    agent: agent.spec,
    tasks: [...suites[suite]],
    seeds,
    maxSteps,
    screenshots,
  });
  await lab.log(
    `${title}: ${outcomes.length} episodes, with the models on ${devices.join(" and ")}`,
  );

  const score = scoreOutcomes(protocol, outcomes);
  const ranks = seeds.join() === rankedSeeds.join();
  await lab.publish({
    entrant: agent,
    board: { kind: "suite", suite, protocol, protocolVersion: version, attempts: 1 },
    headline: "successRate",
    score,
    unrankedBecause: ranks
      ? undefined
      : `Only seeds ${rankedSeeds[0]} to ${rankedSeeds.at(-1)} rank.`,
  });
  return score;
}
