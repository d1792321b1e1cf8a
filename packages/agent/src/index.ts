import { labModels } from "./lab.ts";
import { localModels } from "./local.ts";
import { agentOn } from "./run.ts";
import type { Agent, LabOptions } from "./types.ts";

export type {
  Action,
  Agent,
  Check,
  LabOptions,
  PendingWrite,
  RunOptions,
  RunResult,
  Step,
} from "./types.ts";

/** An agent from the file that its page in the lab downloads. It needs no lab, and calls none. */
export async function loadAgent(file: string | URL): Promise<Agent> {
  return agentOn(await localModels(file));
}

/** Any agent of a lab, by NAME or NAME@VERSION. Each screen is sent to the lab, without secrets. */
export async function connectAgent(name: string, lab: LabOptions = {}): Promise<Agent> {
  return agentOn(await labModels(name, lab));
}
