import { drawTask, judgeGoal } from "@tandem/core/environments";

/** All that runs a suite's queries. Arguments and results are JSON. */
export const calls = { drawTask, judgeGoal };
export type Calls = typeof calls;

export type Call = {
  [Name in keyof Calls]: { name: Name; args: Parameters<Calls[Name]> };
}[keyof Calls];

export type Reply<Result> = { result: Result } | { error: string };
