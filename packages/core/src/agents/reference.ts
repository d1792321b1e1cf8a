import type { AgentSpec } from "./agent.ts";

/** The built-in agent that plays each task's scripted solution. */
export const REFERENCE_AGENT = "reference";

export const referenceSpec: AgentSpec = {
  planner: "solution-player",
  grounder: null,
  avoidRepeats: false,
};

export const isReference = ({ planner }: AgentSpec): boolean => planner === referenceSpec.planner;

/** `first`: always a task's first wording. `all`: those that are not kept for testing, in turn. */
export const wordingChoices = ["first", "all"] as const;
export type WordingChoice = (typeof wordingChoices)[number];
