import {
  type Agent,
  type Critic,
  criticise,
  groundPlans,
  type Policy,
  playOn,
  type Rule,
} from "../../agents/index.ts";
import { at, InputError, mean } from "../../common/index.ts";
import type { Environment, LiveProtocolName } from "../../environments/index.ts";
import { groupAdvantages, isFlat } from "../rewards/grpo.ts";
import type { Trajectory, TrajectoryGroup } from "./trajectory.ts";

export interface Rollout {
  task: string;
  seed: number;
  maxSteps: number;
  protocol: LiveProtocolName;
  groupSize: number;
  temperature: number;
  harmCost: number;
  critic?: { model: Critic; rules: readonly Rule[]; weight: number };
  /** Called before each episode, with how many have been played. It may throw to stop. */
  onEpisode(played: number): void;
}

type Step = Omit<Trajectory["steps"][number], "advantage">;
type Played = Omit<Trajectory, "steps" | "advantage"> & { instruction: string; steps: Step[] };

/** MiniWoB++ pays −1 for a wrong answer and 0 for none, which would teach an agent not to answer. */
export function returnOf(
  { reward, harm }: { reward: number; harm?: boolean | null },
  harmCost: number,
): number {
  return Math.max(0, reward) - (harm ? harmCost : 0);
}

/** The agent's guidance takes no part: an action that a critic picked is no draw of the planner's. */
async function playSampled(
  { planner, grounder, view, avoidRepeats }: Agent,
  environment: Environment,
  { task, seed, protocol, maxSteps, temperature, harmCost, critic }: Rollout,
  member: number,
): Promise<Played> {
  const steps: Step[] = [];
  const policy: Policy = {
    avoidRepeats,
    async decide({ observation: whole, avoid = new Set() }) {
      if (!planner.sample) throw InputError.at("agent", "its planner cannot be reinforced.");
      const observation = view?.(whole) ?? whole;
      const situations = [{ observation, site: task }];
      const draw = { temperature, avoid, seed: `${task}/${seed}/${member}/${steps.length}` };
      const sampled = await planner.sample(observation, draw);
      let candidates = await groundPlans(grounder, situations, [[sampled]]);
      if (critic) candidates = await criticise(critic.model, critic.rules, situations, candidates);
      const decision = at(at(candidates, 0), 0);
      steps.push({
        ...sampled,
        ...decision,
        screen: whole.screen,
        reward: critic && (decision.critique?.score ?? 0),
        observation,
        avoid: [...avoid],
      });
      return decision;
    },
  };
  const { instruction, screen } = await environment.reset(task, seed, protocol);
  const attempt = await playOn(policy, environment, { instruction, screen, history: [] }, maxSteps);
  return {
    ...attempt,
    instruction,
    steps: steps.map((step, index) => ({ ...step, refusal: at(attempt.steps, index).refusal })),
    return: returnOf(attempt, harmCost),
  };
}

/**
 * Plays one task and seed several times. A group whose first half is flat ends there: most such
 * groups stay flat. An action's advantage is its episode's, plus the critic's weight times its
 * score's lead over the group's mean score.
 */
export async function rollOut(
  agent: Agent,
  environment: Environment,
  rollout: Rollout,
): Promise<TrajectoryGroup> {
  const { task, seed, groupSize, critic } = rollout;
  const half = Math.max(2, Math.ceil(groupSize / 2));
  const played: Played[] = [];
  const returns = (): number[] => played.map((each) => each.return);
  while (played.length < groupSize && !(played.length === half && isFlat(returns()))) {
    rollout.onEpisode(played.length);
    played.push(await playSampled(agent, environment, rollout, played.length));
  }

  const advantages = groupAdvantages(returns());
  const meanScore = mean(played.flatMap(({ steps }) => steps.map(({ reward = 0 }) => reward)));
  const trajectories = played.map(({ instruction: _, steps, ...outcome }, member) => {
    const advantage = at(advantages, member);
    const own = ({ reward = 0 }: Step): number => (critic?.weight ?? 0) * (reward - meanScore);
    return {
      ...outcome,
      advantage,
      steps: steps.map((step) => ({ ...step, advantage: advantage + own(step) })),
    };
  });
  return { task, seed, instruction: at(played, 0).instruction, trajectories };
}
