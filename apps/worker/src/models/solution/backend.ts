import { InputError } from "@tandem/core/common";
import type { Backend } from "../backend.ts";

function refuse(): never {
  throw InputError.at("agent", "reference only plays the solutions of a suite's tasks.");
}

/** Of the agent `reference`. Its episodes follow a script, and nothing else can be asked of it. */
export const solutionBackend: Backend = {
  load: async () => ({ planner: () => ({ plan: refuse }), grounder: refuse, critic: refuse }),
  device: async () => "cpu",
};
