import { type Agent, type Decision, decide, propose, type Situation } from "../agents/index.ts";
import { at } from "../common/index.ts";
import { environmentKinds } from "../environments/index.ts";
import { type Screen, shownOf } from "../gui/index.ts";
import { applyScreenRule, LIVE_SCREEN_RULE, narrow, sifted } from "../heuristics/index.ts";
import type { ServingTraits } from "./traits.ts";

/** An agent, with what decides how much help it gets on a client's screen. */
export interface ServedAgent {
  agent: Agent;
  traits: ServingTraits;
}

export interface ServedDecision {
  decision: Decision;
  /** What the models were given. */
  shown: Screen;
}

/** The next action on a screen of any size. `count` asks an agent without a critic for alternatives. */
export async function choose(
  served: ServedAgent,
  asked: Situation,
  count = 1,
): Promise<ServedDecision> {
  const { width, height } = asked.observation.screen;
  const isAtHome = environmentKinds.some(
    ({ taskOnlyViewport: home }) => home && home.width === width && home.height === height,
  );
  const helped = served.traits.needsAids && !isAtHome;
  const { agent: own } = served;
  const agent = helped ? { ...own, planner: sifted(own.planner) } : own;
  const page = helped ? narrow(asked.observation) : asked.observation;
  const observation = applyScreenRule(page, LIVE_SCREEN_RULE);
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
