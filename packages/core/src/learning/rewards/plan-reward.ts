import { z } from "zod";
import {
  type Grounder,
  type Grounding,
  groundingSchema,
  hitsTarget,
  type ObservedStep,
  type Plan,
  planSchema,
} from "../../agents/index.ts";
import { at, sum } from "../../common/index.ts";
import { actionValue, needsTarget, type Step } from "../../gui/index.ts";
import { judgeStep, tokenF1, tokens } from "../../scoring/index.ts";
import { ensembleWeights, type Weighting } from "./weights.ts";

const voteSchema = groundingSchema.extend({ hit: z.boolean(), weight: z.number() });
export type Vote = z.infer<typeof voteSchema>;

export const judgedPlanSchema = z.object({
  plan: planSchema,
  /** Its action type and value agree with the reference. Otherwise the reward is 0. */
  passesGate: z.boolean(),
  /** One for each grounder. Empty when the plan was not grounded. */
  votes: z.array(voteSchema),
  reward: z.number(),
});
export type JudgedPlan = z.infer<typeof judgedPlanSchema>;

export interface Ensemble {
  members: readonly { grounder: Grounder; prior: number }[];
  weighting: Weighting;
}

const LEAST_VALUE_F1 = 0.5;

export function passesGate(plan: Plan, step: Step): boolean {
  const { action } = step;
  // A drag has no value but its end.
  const to = plan.intendedEnd?.point;
  if (action.type === "drag" && to && !judgeStep("tandem", step, { ...action, to }).correct)
    return false;
  const words = (text: string): string[] => tokens(text.toLowerCase());
  return (
    plan.type === action.type &&
    tokenF1(words(plan.value), words(actionValue(action))) > LEAST_VALUE_F1
  );
}

/** The reward of a planner that needs no grounder: 1 if it passes the gate and its own point hits. */
export function judgeOwnPoint(plan: Plan, step: Step): JudgedPlan {
  if (!passesGate(plan, step)) return { plan, passesGate: false, votes: [], reward: 0 };
  if (!needsTarget(step)) return { plan, passesGate: true, votes: [], reward: 1 };
  const place = plan.intended ?? {};
  const hit = hitsTarget(place, step);
  return { plan, passesGate: true, votes: [{ ...place, hit, weight: 1 }], reward: Number(hit) };
}

/**
 * Co-EPG's reward for each plan of each step: 0 unless it passes the gate, and otherwise the
 * weight of the grounders that its description leads to the target. An action without a target
 * earns 1 at the gate. Each grounder is asked once for each distinct description.
 */
export async function judgePlans(
  proposals: readonly (ObservedStep & { plans: readonly Plan[] })[],
  { members, weighting }: Ensemble,
): Promise<JudgedPlan[][]> {
  const questions = proposals.flatMap(({ step, observation, plans }, proposal) => {
    const grounded = plans.filter(
      (plan) => needsTarget(step) && plan.description !== "" && passesGate(plan, step),
    );
    return [...new Set(grounded.map(({ description }) => description))].map((description) => ({
      proposal,
      description,
      screen: observation.screen,
    }));
  });
  const requests = questions.map(({ description, screen }) => ({ description, screen }));
  const answers: Grounding[][] = [];
  for (const { grounder } of members) answers.push(await grounder.ground(requests));
  const places = new Map(
    questions.map(({ proposal, description }, index) => [`${proposal} ${description}`, index]),
  );

  return proposals.map(({ step, plans }, proposal) =>
    plans.map((plan): JudgedPlan => {
      if (!passesGate(plan, step)) return { plan, passesGate: false, votes: [], reward: 0 };
      const place = places.get(`${proposal} ${plan.description}`);
      if (place === undefined)
        return { plan, passesGate: true, votes: [], reward: Number(!needsTarget(step)) };

      const groundings = answers.map((own) => at(own, place));
      const weights = ensembleWeights(
        members.map(({ prior }, index) => ({
          prior,
          confidence: at(groundings, index).confidence,
        })),
        weighting,
      );
      const votes = groundings.map((grounding, index) => ({
        ...grounding,
        hit: hitsTarget(grounding, step),
        weight: at(weights, index),
      }));
      // Weights that all count may sum to a hair off 1.
      const reward = votes.every(({ hit }) => hit)
        ? 1
        : sum(votes.map(({ hit, weight }) => (hit ? weight : 0)));
      return { plan, passesGate: true, votes, reward };
    }),
  );
}
