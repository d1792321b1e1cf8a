import type { AgentSpec, RegisteredAgent } from "../agent/index.ts";
import type { InputOf, Lab } from "../lab/index.ts";
import {
  type LiveProtocolName,
  liveProtocols,
  type Score,
  scoreOutcomes,
} from "../scoring/index.ts";
import { rankedSeeds, type SuiteName, suites } from "../suites/index.ts";
import { type NetworkSetting, networkOf } from "./settings.ts";

export type TwoModelSpec = AgentSpec & { grounder: string };

/** A planner and a grounder with random weights. Two stages. */
export async function untrainedAgent(
  lab: Lab,
  network: NetworkSetting,
  seed: number,
): Promise<TwoModelSpec> {
  const [planner, grounder] = await Promise.all([
    lab.initialise("Create the planner", {
      role: "planner",
      network: networkOf(network, network.layers),
      seed,
    }),
    lab.initialise("Create the grounder", {
      role: "grounder",
      network: networkOf(network, network.grounderLayers),
      seed,
    }),
  ]);
  return { planner: planner.model, grounder: grounder.model, avoidRepeats: true };
}

/** Fine-tunes a model, logs how it went, and returns the new model. One stage. */
export async function train(lab: Lab, title: string, input: InputOf<"fineTune">): Promise<string> {
  const { model, device, warnings } = await lab.fineTune(title, input);
  await lab.log(`${title}: ${input.steps} gradient steps on ${device}`);
  for (const warning of warnings) await lab.warn(`${title}: ${warning}`);
  return model;
}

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
    agent,
    board: { kind: "suite", suite, protocol, protocolVersion: version, attempts: 1 },
    headline: "successRate",
    score,
    unrankedBecause: ranks
      ? undefined
      : `Only seeds ${rankedSeeds[0]} to ${rankedSeeds.at(-1)} rank.`,
  });
  return score;
}
