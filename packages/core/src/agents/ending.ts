import type { Environment, Transition } from "../environments/index.ts";
import type { Action } from "../gui/index.ts";
import type { Attempt } from "./episode.ts";

export type End = Pick<Attempt, "ending" | "reward" | "failure">;

/** Takes one action, with `stepsLeft` more allowed after it. These rules end every episode. */
export async function advance(
  environment: Omit<Environment, "reset">,
  action: Action,
  stepsLeft: number,
): Promise<Transition & { end?: End }> {
  const transition = await environment.step(action);
  const { done, reward, failure } = transition;
  if (failure !== undefined)
    return { ...transition, end: { ending: "page-failed", reward: 0, failure } };
  const finish = action.type === "finish" ? action : undefined;
  if (!done && !finish && stepsLeft > 0) return transition;
  const ending = done ? "checked" : finish ? "finished" : "step-limit";
  const judged = reward ?? (await environment.judge(finish?.text));
  return { ...transition, end: { ending, reward: judged } };
}
