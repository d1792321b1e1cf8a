import { rewardCompletions } from "@tandem/core/trainers";
import type { Answerer } from "../desk.ts";

export const rewards: Answerer<"rewards"> = async (
  { completions, grounders, weighting },
  { workbench },
) => {
  const members = await Promise.all(
    grounders.map(async ({ model, prior }) => ({
      grounder: await workbench.grounder(model),
      prior,
    })),
  );
  return rewardCompletions(completions, { members, weighting });
};
