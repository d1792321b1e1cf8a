import { at } from "../common/index.ts";
import type { Environment } from "../environments/index.ts";
import { actionKey, nameTarget, screenKey } from "../gui/index.ts";
import { type Agent, decide } from "./decide.ts";
import type { Attempt, Ending, Episode, PlayedStep } from "./episode.ts";
import type { Observation } from "./planner.ts";

export interface EpisodeSpec {
  task: string;
  seed: number;
  maxSteps: number;
}

/** How one attempt differs from the agent's plain, greedy play. */
export interface AttemptOptions {
  /** Actions not to take, by the key of their screen. */
  avoid?: ReadonlyMap<string, ReadonlySet<string>>;
  reflections?: string[];
  /** Draws the plans at random, with this seed. */
  samplingSeed?: string;
}

/** One attempt. The agent's models get the instruction, the screen and their own history only. */
export async function playEpisode(
  agent: Agent,
  environment: Environment,
  assignment: EpisodeSpec,
  approach: AttemptOptions = {},
): Promise<Episode> {
  const { task, seed } = assignment;
  const { instruction, screen } = await environment.reset(task, seed);
  const attempt = await playOn(
    agent,
    environment,
    assignment,
    { instruction, screen, history: [] },
    approach,
  );
  return { task, seed, instruction, ...attempt };
}

/** Plays to the end from where the environment stands. `start.history` counts towards the limit. */
export async function playOn(
  agent: Agent,
  environment: Environment,
  { task, maxSteps }: EpisodeSpec,
  start: Observation,
  { avoid = new Map(), reflections, samplingSeed }: AttemptOptions = {},
): Promise<Attempt> {
  const { instruction } = start;
  let { screen, history } = start;
  let historyTargets = start.historyTargets ?? history.map(() => null);
  const steps: PlayedStep[] = [];
  const takenOn = new Map(avoid);
  const end = (ending: Ending, reward = 0): Attempt => ({
    steps,
    finalScreen: screen,
    ending,
    reward,
  });

  while (history.length < maxSteps) {
    const key = screenKey(screen);
    const observation = {
      instruction,
      history,
      historyTargets,
      screen,
      ...(reflections?.length ? { reflections } : {}),
    };
    const sampling =
      samplingSeed === undefined
        ? undefined
        : { temperature: 1, seed: `${samplingSeed}/${history.length}` };
    const decision = at(
      await decide(agent, [{ observation, site: task, avoid: takenOn.get(key) }], sampling),
      0,
    );
    const { action } = decision;
    if (!action) {
      steps.push({ ...decision, screen });
      return end("stuck");
    }
    if (agent.avoidRepeats) takenOn.set(key, new Set(takenOn.get(key)).add(actionKey(action)));
    history = [...history, action];
    historyTargets = [...historyTargets, nameTarget(action, screen)];

    const { screen: next, reward, refusal, failure } = await environment.step(action);
    steps.push({ ...decision, screen, refusal });
    screen = next;
    if (failure !== undefined) return { ...end("page-failed"), failure };
    if (reward !== undefined) return end("checked", reward);
    if (action.type === "finish") return end("finished");
  }
  return end("step-limit");
}
