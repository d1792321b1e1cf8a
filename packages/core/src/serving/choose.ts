import { type Agent, type Decision, decide, propose, type Situation } from "../agents/index.ts";
import { at } from "../common/index.ts";
import { type Screen, shownOf } from "../gui/index.ts";
import { applyScreenRule, LIVE_SCREEN_RULE } from "../heuristics/index.ts";

export interface ServedDecision {
  decision: Decision;
  /** What the models were given. */
  shown: Screen;
}

/** The next action on a screen of any size. `count` asks an agent without a critic for alternatives. */
export async function choose(agent: Agent, asked: Situation, count = 1): Promise<ServedDecision> {
  const observation = agent.planner.readsWholeScreen
    ? asked.observation
    : applyScreenRule(asked.observation, LIVE_SCREEN_RULE);
  const situations = [{ ...asked, observation }];
  const shown = observation.screen;
  const withShown = (decision: Decision): ServedDecision => ({
    decision: { ...decision, shown: shownOf(asked.observation.screen, shown) },
    shown,
  });
  if (agent.guidance || count === 1) return withShown(at(await decide(agent, situations), 0));
  const candidates = at(await propose(agent, situations, { count }), 0);
  return withShown({ ...candidates[0], candidates });
}
