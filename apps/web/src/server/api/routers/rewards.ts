import type { Needs } from "@tandem/core/agents";
import { InputError, unknownValue } from "@tandem/core/common";
import { matchers } from "@tandem/core/heuristics";
import {
  completionToRewardSchema,
  needsGrounders,
  rewardsSchema,
  weightings,
} from "@tandem/core/learning";
import { type Database, findAgent, findModel, listModelNames } from "@tandem/db";
import { z } from "zod";
import { askWorker } from "../ask-worker.ts";
import { lookupText } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const MOST_COMPLETIONS = 1024;
const MOST_BODY_BYTES = 32 * 2 ** 20;

const requestSchema = z.strictObject({
  completions: z.array(completionToRewardSchema).min(1).max(MOST_COMPLETIONS),
  grounders: z
    .array(
      z.strictObject({
        model: lookupText.describe("A model's name or id, an agent's name, or a matcher."),
        prior: z.number().min(0).max(100).default(1),
      }),
    )
    .min(1)
    .max(8)
    .default([...matchers.keys()].map((model) => ({ model, prior: 1 })))
    .describe("They take a planner's words to a place. By default the built-in matchers."),
  weighting: z.enum(weightings).default("probability"),
});

async function resolveGrounder(
  db: Database,
  name: string,
  field: string,
): Promise<{ id: string; needs: Needs }> {
  if (matchers.has(name)) return { id: name, needs: { image: false, elements: true } };
  const agentsOwn = (await findAgent(db, name))?.spec.grounder;
  const model = (await findModel(db, name)) ?? (agentsOwn && (await findModel(db, agentsOwn)));
  if (!model) {
    const known = [...matchers.keys(), ...(await listModelNames(db))];
    throw InputError.at(field, unknownValue("grounder", name, known));
  }
  if (model.role !== "grounder") throw InputError.at(field, `is a ${model.role}, not a grounder.`);
  return model;
}

export const rewardsRouter = router({
  compute: route("use agents", "POST", "/rewards", "Reward a batch of a model's completions")
    .meta({ mostBodyBytes: MOST_BODY_BYTES })
    .input(requestSchema)
    .output(rewardsSchema)
    .mutation(async ({ ctx: { store }, input }) => {
      const grounders = [];
      for (const [index, { model, prior }] of input.grounders.entries()) {
        const { id, needs } = await resolveGrounder(store.db, model, `grounders.${index}.model`);
        // A grounder that cannot see the screen would give every plan 0, and training would not say so.
        const lacking = input.completions.findIndex((completion) => {
          const { image, elements } = completion.step.screen ?? {};
          const isBlind = (needs.image && !image) || (needs.elements && !elements?.length);
          return isBlind && needsGrounders(completion);
        });
        if (lacking >= 0) {
          const part = needs.image ? "a screenshot" : "elements";
          const message = `lacks ${part}, which the grounder ${model} needs. Name other \`grounders\`.`;
          throw InputError.at(`completions.${lacking}.step.screen`, message);
        }
        grounders.push({ model: id, prior });
      }
      return askWorker(store, "rewards", { ...input, grounders });
    }),
});
