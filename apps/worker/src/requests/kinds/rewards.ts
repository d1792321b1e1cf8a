import { rewardCompletions } from "@tandem/core/trainers";
import { spendAs } from "../../models/endpoint/index.ts";
import type { Answerer } from "../desk.ts";

export const rewards: Answerer<"rewards"> = async (
  { completions, grounders, weighting },
  { workbench },
) => {
  const members = await Promise.all(
    grounders.map(async ({ model, prior }) => ({
      grounder: await spendAs({ source: "rewards" }, () => workbench.grounder(model)),
      prior,
    })),
  );
  return rewardCompletions(completions, { members, weighting });
};
