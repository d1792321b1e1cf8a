import { type AgentSpec, isReference, type RegisteredAgent } from "../../agents/index.ts";
import { at, groupBy, range } from "../../common/index.ts";
import {
  FIRST_VALIDATION_SEED,
  kindOf,
  type LiveProtocolName,
  rankedSeeds,
  rankedSeedsOf,
  type Suite,
  stopsByItselfUnder,
} from "../../environments/index.ts";
import {
  type Effort,
  type EpisodeOutcomeRecord,
  gainResampling,
  pairedDifference,
  type Score,
  scoreByDifficulty,
  scoreVeto,
  successRateOf,
  suiteBoard,
} from "../../scoring/index.ts";
import type { Lab } from "../lab.ts";

export interface LiveEvaluation {
  suite: Suite;
  /** Only these of its tasks: a trial. */
  tasks?: readonly string[];
  protocol: LiveProtocolName;
  seeds: readonly number[];
  screenshots: boolean;
  /** By default 1. */
  attempts?: number;
}

/** By a recipe's setting `evaluateOn`. */
export const evaluationSeeds = { test: rankedSeeds, validation: range(10, FIRST_VALIDATION_SEED) };

/** The ranked seeds, which are every recipe's default, stand for the suite's own. */
function seedsOf({ seeds, suite }: LiveEvaluation): number[] {
  const sorted = [...new Set(seeds)].sort((a, b) => a - b);
  return sorted.join() === rankedSeeds.join() ? [...rankedSeedsOf(suite)] : sorted;
}

export function vetoActs({ guidance }: AgentSpec, suite: Suite): boolean {
  return guidance !== undefined && kindOf(at(suite.tasks, 0)).stopsWrites;
}

async function playSuite(
  lab: Lab,
  title: string,
  agent: AgentSpec,
  evaluation: LiveEvaluation,
  { reflect = true, withoutVeto }: { reflect?: boolean; withoutVeto?: true } = {},
): Promise<Score & { effort: Effort; outcomes: EpisodeOutcomeRecord[] }> {
  const { suite, tasks = suite.tasks, protocol, screenshots, attempts = 1 } = evaluation;
  const { outcomes, devices, effort } = await lab.play(title, {
    agent,
    tasks: [...new Set(tasks)],
    seeds: seedsOf(evaluation),
    maxSteps: suite.maxSteps,
    screenshots,
    stopsByItself: stopsByItselfUnder(protocol),
    withoutVeto,
    retry: attempts > 1 ? { attempts, reflect, protocol } : undefined,
  });
  await lab.log(
    `${title}: ${outcomes.length} episodes, with the models on ${devices.join(" and ")}`,
  );
  return { ...scoreByDifficulty(protocol, outcomes, suite.difficulties), effort, outcomes };
}

/**
 * Plays a suite, scores it and publishes the result. A guided agent also plays without its critic,
 * and without only its veto. Retries are set beside as many attempts that learn nothing from each other.
 */
export async function evaluateLive(
  lab: Lab,
  agent: RegisteredAgent,
  evaluation: LiveEvaluation,
): Promise<Score> {
  const { suite, tasks, protocol, attempts = 1 } = evaluation;
  const { guidance, ...unguided } = agent.spec;
  const title = `Evaluate ${agent.name}`;
  for (const [reason, left] of groupBy(suite.leftOut ?? [], (each) => each.reason)) {
    const names = left.map(({ task }) => task.replace(`${suite.name}/`, ""));
    await lab.log(`Left out of ${suite.name}, because ${reason}: ${names.join(", ")}`);
  }
  const baseline = { ...evaluation, screenshots: false };
  const [{ effort, outcomes, ...played }, first, unguarded, plain] = await Promise.all([
    playSuite(lab, title, agent.spec, evaluation),
    guidance && playSuite(lab, `${title} without its critic`, unguided, baseline),
    vetoActs(agent.spec, suite)
      ? playSuite(lab, `${title} without its veto`, agent.spec, baseline, { withoutVeto: true })
      : undefined,
    attempts > 1
      ? playSuite(lab, `${title} with plain attempts`, agent.spec, baseline, { reflect: false })
      : undefined,
  ]);
  const { items } = played;
  const metrics = {
    ...played.metrics,
    ...(first && {
      firstCandidate: successRateOf(first.items),
      gain: pairedDifference(items, first.items, { resample: gainResampling(items) }),
    }),
    ...(first?.metrics.harmRate && { harmRateWithoutCritic: first.metrics.harmRate }),
    ...(unguarded && scoreVeto(protocol, outcomes, unguarded.outcomes)),
    ...(plain && { plainAttempts: successRateOf(plain.items) }),
  };

  let unrankedBecause: string | undefined;
  if (seedsOf(evaluation).join() !== rankedSeedsOf(suite).join())
    unrankedBecause = suite.seedless
      ? `Only seed ${rankedSeeds[0]} ranks.`
      : `Only seeds ${rankedSeeds[0]} to ${rankedSeeds.at(-1)} rank.`;
  if (tasks) unrankedBecause = "A trial on part of the suite.";
  if (isReference(agent.spec)) unrankedBecause = "It plays the tasks' scripted solutions.";
  const board = suiteBoard(suite, protocol, attempts);
  const score = { ...played, metrics };
  await lab.publish({
    entrant: agent,
    board,
    tasks: suite.tasks,
    headline: "successRate",
    effort,
    score,
    unrankedBecause,
  });
  return score;
}
