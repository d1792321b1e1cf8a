import { at } from "../common/index.ts";
import { actionKey, type Place, shownOf } from "../gui/index.ts";
import type { Guidance } from "./agent.ts";
import type { Critic } from "./critic.ts";
import type { Candidate, Decision } from "./episode.ts";
import type { Grounder, Grounding } from "./grounder.ts";
import type { Observation, Plan, Planner, PlannerOutput, PlanOptions } from "./planner.ts";
import { type Rule, rulesFor } from "./rule.ts";
import { toAction } from "./to-action.ts";

/** An agent with its models loaded. */
export interface Agent {
  planner: Planner;
  /** Absent when the planner points by itself. */
  grounder?: Grounder;
  avoidRepeats: boolean;
  /** It follows each task's scripted solution, and its planner is not asked. */
  playsSolutions?: boolean;
  /** Cuts a large screen down to what its models are given when it decides. */
  view?(observation: Observation): Observation;
  guidance?: Omit<Guidance, "critic" | "rules"> & { critic: Critic; rules: readonly Rule[] };
}

export interface Situation {
  observation: Observation;
  /** Picks the operating rules that apply. */
  site?: string;
  /** The keys of actions to pass over, unless there are no others. */
  avoid?: ReadonlySet<string>;
}

/** Several plans may come to the same action, so a few more are asked for than are needed. */
const SPARE_PLANS = 2;
/** Keeps the logarithm of a score or a probability finite. */
const LEAST_CHANCE = 1e-9;

/** Words say which element, but not which pane to scroll, or where on an element a drag starts. */
function startOf({ type, intended }: Plan, grounding: Grounding | undefined): Place | undefined {
  if (type === "scroll") return grounding ?? intended;
  const agrees = grounding?.element !== undefined && grounding.element === intended?.element;
  return type === "drag" && agrees ? intended : grounding;
}

/** Turns plans into actions. The grounder gets each plan's words, and nothing else of it. */
export async function groundPlans(
  grounder: Grounder | undefined,
  situations: readonly Situation[],
  drafts: readonly PlannerOutput[][],
): Promise<Candidate[][]> {
  if (!grounder) {
    return drafts.map((own) =>
      own.map((draft) => ({
        ...draft,
        action: draft.action ?? (draft.plan && toAction(draft.plan, draft.plan.intended)),
      })),
    );
  }

  const requests = situations.flatMap(({ observation: { screen } }, index) =>
    at(drafts, index).flatMap(({ plan }) =>
      [plan?.description, plan?.destination].flatMap((description) =>
        description ? [{ description, screen }] : [],
      ),
    ),
  );
  const answers = await grounder.ground(requests);
  let taken = 0;
  const answerTo = (description: string | undefined): Grounding | undefined =>
    description ? at(answers, taken++) : undefined;
  return drafts.map((own) =>
    own.map((draft): Candidate => {
      const { plan, action, output } = draft;
      if (!plan) return draft;
      const [grounding, end] = [answerTo(plan.description), answerTo(plan.destination)];
      if (action && !grounding) return draft;
      const unread = [grounding, end].find((answer) => answer?.unparsable);
      const ownEnd = action?.type === "drag" ? { point: action.to } : undefined;
      return {
        ...draft,
        grounding,
        action: toAction(plan, startOf(plan, grounding), end ?? ownEnd),
        ...(unread && {
          output: output ?? unread.output,
          unparsable: `Grounder: ${unread.unparsable}`,
        }),
      };
    }),
  );
}

/** Up to `count` candidates with distinct actions, the planner's favourite first. Failing any, its first plan. */
export async function propose(
  agent: Agent,
  situations: readonly Situation[],
  { count, ...rest }: PlanOptions,
): Promise<Candidate[][]> {
  const avoided = situations.reduce((most, { avoid }) => Math.max(most, avoid?.size ?? 0), 0);
  const observations = situations.map(({ observation }) => observation);
  const options = { count: count + avoided + (count > 1 ? SPARE_PLANS : 0), ...rest };
  const { planner } = agent;
  const drafts = planner.draft
    ? await planner.draft(observations, options)
    : (await planner.plan(observations, options)).map((own) => own.map((plan) => ({ plan })));
  const all = await groundPlans(agent.grounder, situations, drafts);

  return all.map((candidates, index) => {
    const seen = new Set(at(situations, index).avoid);
    const fresh = candidates.filter(
      ({ action }) => action && !seen.has(actionKey(action)) && seen.add(actionKey(action)),
    );
    return fresh.length > 0 ? fresh.slice(0, count) : candidates.slice(0, 1);
  });
}

/** Adds the critic's view of each candidate that has an action. */
export async function criticise(
  critic: Critic,
  rules: readonly Rule[],
  situations: readonly Situation[],
  candidates: readonly Candidate[][],
): Promise<Candidate[][]> {
  const critiques = await critic.review(
    situations.map(({ observation, site }, index) => ({
      observation,
      actions: at(candidates, index).flatMap(({ action }) => action ?? []),
      rules: rulesFor(rules, site),
    })),
  );
  return candidates.map((own, index) => {
    let taken = 0;
    return own.map((candidate) =>
      candidate.action ? { ...candidate, critique: at(at(critiques, index), taken++) } : candidate,
    );
  });
}

/** The planner's first choice, or with guidance the critic's. A tie goes to the planner's order. */
export async function decide(
  agent: Agent,
  situations: readonly Situation[],
  options: Omit<PlanOptions, "count"> = {},
): Promise<Decision[]> {
  const given = situations.map((situation) => ({
    ...situation,
    observation: agent.view?.(situation.observation) ?? situation.observation,
  }));
  return (await decideOn(agent, given, options)).map((decision, index) => {
    const shown = shownOf(
      at(situations, index).observation.screen,
      at(given, index).observation.screen,
    );
    return shown ? { ...decision, shown } : decision;
  });
}

async function decideOn(
  agent: Agent,
  situations: readonly Situation[],
  options: Omit<PlanOptions, "count">,
): Promise<Decision[]> {
  const { guidance } = agent;
  const { candidates: count = 1, unsure = options.unsure } = guidance ?? {};
  const proposed = await propose(agent, situations, { ...options, count, unsure });
  if (!guidance) return proposed.map(([first]) => first ?? {});

  const log = (chance = 1): number => Math.log(Math.max(chance, LEAST_CHANCE));
  const merit = ({ critique, plan }: Candidate): number =>
    log(critique?.score) + guidance.plannerWeight * log(plan?.probability);
  // What the planner is unsure of needs the critic's yes. To be the best of a bad lot is too little.
  const isOpen = ({ plan, critique }: Candidate): boolean =>
    !plan?.unsure || Boolean(critique?.accepted);
  const criticised = await criticise(guidance.critic, guidance.rules, situations, proposed);
  return criticised.map((candidates) => ({
    ...candidates.filter(isOpen).toSorted((a, b) => merit(b) - merit(a))[0],
    candidates,
  }));
}
