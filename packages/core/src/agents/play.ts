import { at, InputError } from "../common/index.ts";
import type { Environment, LiveProtocolName } from "../environments/index.ts";
import { actionKey, nameTarget, screenKey } from "../gui/index.ts";
import { type Agent, decide } from "./decide.ts";
import { advance } from "./ending.ts";
import type { Attempt, Ending, Episode, PlayedStep } from "./episode.ts";
import { earlierSteps } from "./observe.ts";
import type { Observation } from "./planner.ts";
import type { Policy } from "./policy.ts";
import type { WordingChoice } from "./reference.ts";
import { solutionPolicy } from "./solution-player.ts";
import { withVeto } from "./veto.ts";

export interface EpisodeSpec {
  task: string;
  seed: number;
  maxSteps: number;
  /** By default the suite's own. */
  protocol?: LiveProtocolName;
  /** For a task with a solution. By default the seed draws the wording. */
  wordings?: WordingChoice;
  /** A critic only picks among the candidates, and stops no write. */
  withoutVeto?: boolean;
  /** It gives up only where it has no other candidate. For practice, on disposable sites. */
  persists?: boolean;
}

/** How one attempt differs from the agent's plain, greedy play. */
export interface AttemptOptions extends Pick<Policy, "avoid"> {
  reflections?: string[];
  /** Draws the plans at random, with this seed. */
  samplingSeed?: string;
}

const GIVING_UP = actionKey({ type: "finish", status: "impossible" });

export function policyOf(
  agent: Agent,
  task: string,
  options: AttemptOptions,
  persists = false,
): Policy {
  const { reflections, samplingSeed } = options;
  return {
    avoidRepeats: agent.avoidRepeats,
    avoid: options.avoid,
    async decide({ observation: seen, avoid: taken }) {
      const avoid = persists ? new Set(taken).add(GIVING_UP) : taken;
      const observation = reflections?.length ? { ...seen, reflections } : seen;
      const seed = `${samplingSeed}/${seen.history.length}`;
      const sampling = samplingSeed === undefined ? undefined : { temperature: 1, seed };
      return at(
        await decide(agent, [{ observation, site: task, avoid }], { sampling, unsure: persists }),
        0,
      );
    },
  };
}

/** One attempt. The agent's models get the instruction, the screen and their own history only. */
export async function playEpisode(
  agent: Agent,
  environment: Environment,
  { task, seed, maxSteps, protocol, wordings, withoutVeto, persists }: EpisodeSpec,
  options: AttemptOptions = {},
): Promise<Episode> {
  const own = policyOf(agent, task, options, persists);
  const guarded = agent.guidance && !withoutVeto ? withVeto(own) : undefined;
  let policy = guarded?.policy ?? own;
  const opening = await environment.reset(task, seed, protocol, guarded?.veto);
  let { instruction, screen, solution } = opening;
  if (agent.playsSolutions) {
    if (!solution) throw InputError.at("agent", `reference plays solutions, and ${task} has none.`);
    policy = solutionPolicy(solution);
  }
  if (wordings && solution)
    instruction = at(solution.wordings, wordings === "all" ? seed % solution.wordings.length : 0);
  const attempt = await playOn(policy, environment, { instruction, screen, history: [] }, maxSteps);
  return { task, seed, instruction, ...attempt };
}

/** Plays to the end from where the environment stands. `start.history` counts towards the limit. */
export async function playOn(
  policy: Policy,
  environment: Omit<Environment, "reset">,
  start: Observation,
  maxSteps: number,
): Promise<Attempt> {
  let { instruction, screen, history, historyTargets = history.map(() => null) } = start;
  const steps: PlayedStep[] = [];
  const takenOn = new Map(policy.avoid);
  const stop = async (ending: Ending): Promise<Attempt> => {
    return { steps, finalScreen: screen, ending, ...(await environment.judge()) };
  };

  while (history.length < maxSteps) {
    const key = screenKey(screen);
    const observation = {
      instruction,
      history,
      historyTargets,
      earlier: earlierSteps(steps),
      screen,
    };
    const decision = await policy.decide({ observation, avoid: takenOn.get(key) });
    const { action } = decision;
    if (!action) {
      steps.push({ ...decision, screen });
      return stop("stuck");
    }
    if (policy.avoidRepeats) takenOn.set(key, new Set(takenOn.get(key)).add(actionKey(action)));
    history = [...history, action];
    historyTargets = [...historyTargets, nameTarget(action, screen)];

    const next = await advance(environment, action, maxSteps - history.length);
    steps.push({ ...decision, screen, refusal: next.refusal });
    screen = next.screen;
    if (next.end) return { steps, finalScreen: screen, ...next.end };
  }
  return stop("step-limit");
}
