import { at } from "../common/index.ts";
import type { Action } from "../gui/index.ts";
import type { Observation } from "../planning/index.ts";
import { type Agent, carryOut } from "./decide.ts";
import type { Environment } from "./environment.ts";
import type { Decision, Ending, Episode, PlayedStep } from "./episode.ts";
import { actionKey, screenKey } from "./identity.ts";

export interface Assignment {
  task: string;
  seed: number;
  maxSteps: number;
}

/** One attempt. The agent's models get the instruction, the screen and their own history only. */
export async function playEpisode(
  agent: Agent,
  environment: Environment,
  { task, seed, maxSteps }: Assignment,
): Promise<Episode> {
  let { instruction, screen } = await environment.reset(task, seed);
  const steps: PlayedStep[] = [];
  const history: Action[] = [];
  const takenOn = new Map<string, Set<string>>();
  const end = (ending: Ending, reward = 0): Episode => ({
    task,
    seed,
    instruction,
    steps,
    finalScreen: screen,
    ending,
    reward,
  });

  while (steps.length < maxSteps) {
    const key = screenKey(screen);
    const taken = takenOn.get(key) ?? new Set<string>();
    const decision = await choose(agent, { instruction, history: [...history], screen }, taken);
    const { action } = decision;
    if (!action) {
      steps.push({ ...decision, screen });
      return end("stuck");
    }
    if (agent.avoidRepeats) takenOn.set(key, taken.add(actionKey(action)));
    history.push(action);

    const { screen: next, reward, refusal } = await environment.step(action);
    steps.push({ ...decision, screen, refusal });
    screen = next;
    if (reward !== undefined) return end("checked", reward);
    if (action.type === "finish") return end("finished");
  }
  return end("step-limit");
}

/** The best plan whose action is not among `taken`; failing that, the best of all. */
async function choose(
  agent: Agent,
  observation: Observation,
  taken: ReadonlySet<string>,
): Promise<Decision> {
  const plans = at(await agent.planner.plan([observation], { count: taken.size + 1 }), 0);
  let first: Decision | undefined;
  for (const plan of plans) {
    const decision = at(await carryOut(agent.grounder, [{ plan, screen: observation.screen }]), 0);
    if (decision.action && !taken.has(actionKey(decision.action))) return decision;
    first ??= decision;
  }
  return first ?? {};
}
