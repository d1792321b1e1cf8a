import { at } from "../common/index.ts";
import type { Environment, LiveProtocolName } from "../environments/index.ts";
import { actionKey, nameTarget, screenKey } from "../gui/index.ts";
import { type Agent, decide, type Situation } from "./decide.ts";
import { advance } from "./ending.ts";
import type { Attempt, Decision, Ending, Episode, PlayedStep } from "./episode.ts";
import { earlierSteps } from "./observe.ts";
import type { Observation } from "./planner.ts";

export interface EpisodeSpec {
  task: string;
  seed: number;
  maxSteps: number;
  /** By default the suite's own. */
  protocol?: LiveProtocolName;
}

/** Who chooses an episode's actions. */
export interface Policy {
  /** Nothing if the work is done, though the agent does not say so. */
  decide(situation: Situation, steps: readonly PlayedStep[]): Promise<Decision | undefined>;
  /** Whether to pass over an action that was already taken on the very same screen. */
  avoidRepeats: boolean;
  /** Actions not to take, by the key of their screen. */
  avoid?: ReadonlyMap<string, ReadonlySet<string>>;
}

/** How one attempt differs from the agent's plain, greedy play. */
export interface AttemptOptions extends Pick<Policy, "avoid"> {
  reflections?: string[];
  /** Draws the plans at random, with this seed. */
  samplingSeed?: string;
}

export function policyOf(agent: Agent, task: string, options: AttemptOptions): Policy {
  const { reflections, samplingSeed } = options;
  return {
    avoidRepeats: agent.avoidRepeats,
    avoid: options.avoid,
    async decide({ observation: seen, avoid }) {
      const observation = reflections?.length ? { ...seen, reflections } : seen;
      const seed = `${samplingSeed}/${seen.history.length}`;
      const sampling = samplingSeed === undefined ? undefined : { temperature: 1, seed };
      return at(await decide(agent, [{ observation, site: task, avoid }], sampling), 0);
    },
  };
}

/** One attempt. The agent's models get the instruction, the screen and their own history only. */
export async function playEpisode(
  agent: Agent,
  environment: Environment,
  { task, seed, maxSteps, protocol }: EpisodeSpec,
  options: AttemptOptions = {},
): Promise<Episode> {
  const { instruction, screen } = await environment.reset(task, seed, protocol);
  const start = { instruction, screen, history: [] };
  const attempt = await playOn(policyOf(agent, task, options), environment, start, maxSteps);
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
    const decision = await policy.decide({ observation, avoid: takenOn.get(key) }, steps);
    if (!decision) return stop("finished");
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
