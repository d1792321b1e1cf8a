import { z } from "zod";
import { hitsTarget } from "../../agents/index.ts";
import { at, groupBy } from "../../common/index.ts";
import { needsTarget } from "../../gui/index.ts";
import { readGrounding, readPlan } from "../../llm/index.ts";
import { type Ensemble, judgeOwnPoint, judgePlans } from "../rewards/plan-reward.ts";
import { promptOf, type Reference, referenceSchema } from "./sample.ts";

export const completionToRewardSchema = referenceSchema.extend({
  text: z.string().max(100_000).describe("What the model wrote."),
});
type CompletionToReward = z.infer<typeof completionToRewardSchema>;

export const rewardsSchema = z.object({
  rewards: z.array(z.number()).describe("From 0 to 1, in the order of the completions."),
  unparsable: z
    .array(z.object({ position: z.number().int(), cause: z.string() }))
    .describe("The completions that could not be read. Each earns 0."),
});
export type Rewards = z.infer<typeof rewardsSchema>;

/** A reward, or why the text could not be read. */
type Outcome = number | string;

/** Whether a reference's completions are rewarded by where grounders take their words. */
export function needsGrounders({ role, points, step }: Reference): boolean {
  return role === "planner" && !points && needsTarget(step);
}

async function rewardGroup(
  reference: Reference,
  texts: readonly string[],
  ensemble: Ensemble,
): Promise<Outcome[]> {
  const { step } = reference;
  const prompt = promptOf(reference);
  const screen = step.screen ?? {};
  if (reference.role === "grounder") {
    return texts.map((text) => {
      const grounding = readGrounding(prompt, { description: "", screen }, { text });
      return grounding.unparsable ?? Number(hitsTarget(grounding, step));
    });
  }

  const observation = { instruction: step.instruction, history: [], screen };
  const drafts = texts.map((text) => readPlan(prompt, observation, { text }));
  const plans = drafts.flatMap(({ plan }) => plan ?? []);
  const rewards = needsGrounders(reference)
    ? at(await judgePlans([{ step, observation, plans }], ensemble), 0).map(({ reward }) => reward)
    : plans.map((plan) => judgeOwnPoint(plan, step).reward);
  return drafts.map(({ plan, unparsable = "The answer holds no action." }) =>
    plan ? at(rewards, plans.indexOf(plan)) : unparsable,
  );
}

/** Co-EPG's reward for a planner's words. A model that points earns 1 for a hit, and 0 otherwise. */
export async function rewardCompletions(
  completions: readonly CompletionToReward[],
  ensemble: Ensemble,
): Promise<Rewards> {
  const outcomes: Outcome[] = [];
  const numbered = completions.map(({ text, ...reference }, position) => ({
    text,
    reference,
    position,
  }));
  for (const group of groupBy(numbered, ({ reference }) => JSON.stringify(reference)).values()) {
    const texts = group.map(({ text }) => text);
    const own = await rewardGroup(at(group, 0).reference, texts, ensemble);
    for (const [index, { position }] of group.entries()) outcomes[position] = at(own, index);
  }
  return {
    rewards: outcomes.map((outcome) => (typeof outcome === "number" ? outcome : 0)),
    unparsable: outcomes.flatMap((cause, position) =>
      typeof cause === "string" ? [{ position, cause }] : [],
    ),
  };
}
