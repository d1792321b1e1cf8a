import { at } from "../common/index.ts";
import type { Grounder, Grounding } from "../grounding/index.ts";
import type { Screen } from "../gui/index.ts";
import { type Observation, type Plan, type Planner, toAction } from "../planning/index.ts";
import type { Decision } from "./episode.ts";

/** An agent with its models loaded. */
export interface Agent {
  planner: Planner;
  /** Absent when the planner points by itself. */
  grounder?: Grounder;
  avoidRepeats: boolean;
}

/** Turns plans into actions. The grounder gets each plan's words, and nothing else of it. */
export async function carryOut(
  grounder: Grounder | undefined,
  plans: readonly { plan: Plan; screen: Screen }[],
): Promise<Decision[]> {
  if (!grounder) return plans.map(({ plan }) => ({ plan, action: toAction(plan, plan.intended) }));

  const requests = plans.flatMap(({ plan, screen }) =>
    [plan.description, plan.destination].flatMap((description) =>
      description ? [{ description, screen }] : [],
    ),
  );
  const answers = await grounder.ground(requests);
  let taken = 0;
  const answerTo = (description: string | undefined): Grounding | undefined =>
    description ? at(answers, taken++) : undefined;
  return plans.map(({ plan }) => {
    const grounding = answerTo(plan.description);
    return { plan, grounding, action: toAction(plan, grounding, answerTo(plan.destination)) };
  });
}

/** The agent's first choice for each observation. */
export async function decide(
  agent: Agent,
  observations: readonly Observation[],
): Promise<Decision[]> {
  const plans = await agent.planner.plan(observations, { count: 1 });
  const planned = observations.flatMap(({ screen }, index) =>
    at(plans, index).map((plan) => ({ plan, screen })),
  );
  const decisions = await carryOut(agent.grounder, planned);
  let taken = 0;
  return plans.map((own) => (own.length === 0 ? {} : at(decisions, taken++)));
}
