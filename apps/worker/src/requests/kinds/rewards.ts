import { rewardCompletions } from "@tandem/core/learning";
import { spendAs } from "../../models/endpoint/meter.ts";
import type { Answerer } from "../context.ts";

export const rewards: Answerer<"rewards"> = async (
  { completions, grounders, weighting },
  { runner },
) => {
  const members = await Promise.all(
    grounders.map(async ({ model, prior }) => ({
      grounder: await spendAs({ source: "rewards" }, () => runner.grounder(model)),
      prior,
    })),
  );
  return rewardCompletions(completions, { members, weighting });
};
