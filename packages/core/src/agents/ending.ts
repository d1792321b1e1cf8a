import {
  describeWrites,
  type Environment,
  type Judgement,
  type Transition,
} from "../environments/index.ts";
import type { Action } from "../gui/index.ts";
import type { Attempt } from "./episode.ts";

export type End = Judgement & Pick<Attempt, "ending" | "answer" | "failure">;

/** Takes one action, with `stepsLeft` more allowed after it. These rules end every episode. */
export async function advance(
  environment: Omit<Environment, "reset">,
  action: Action,
  stepsLeft: number,
): Promise<Transition & { end?: End }> {
  const transition = await environment.step(action);
  const { done, reward, failure, vetoed } = transition;
  if (failure !== undefined) {
    const { reason: _, ...left } = await environment.judge();
    return { ...transition, end: { ...left, ending: "page-failed", reward: 0, failure } };
  }
  if (vetoed) {
    const reason = `Not sent: ${describeWrites(vetoed)}`;
    const left = await environment.judge();
    return { ...transition, end: { ...left, ending: "vetoed", reward: 0, reason } };
  }
  const finish = action.type === "finish" ? action : undefined;
  if (!done && !finish && stepsLeft > 0) return transition;
  const own = finish?.status === "impossible" ? "gave-up" : "finished";
  const ending = done ? "checked" : finish ? own : "step-limit";
  const judgement = reward === undefined ? await environment.judge(finish) : { reward };
  return { ...transition, end: { ending, answer: finish?.text, ...judgement } };
}
