import type { Agent } from "@tandem/core/agents";
import { sum } from "@tandem/core/common";
import type { Effort } from "@tandem/core/scoring";
import { usageOfStage } from "@tandem/db";
import { z } from "zod";
import type { StageContext } from "../handler.ts";

/** The steps that one job's agent decided, and the time that its models took for them. */
export const timingSchema = z.object({ steps: z.number(), seconds: z.number() });
type Timing = z.infer<typeof timingSchema>;

/** A planner is asked one of these for each step, with a batch of observations. */
const PLANNING: readonly PropertyKey[] = ["plan", "draft"];

/** The same agent, and a timing that grows as it works. */
export function timed(agent: Agent): { agent: Agent; timing: Timing } {
  const timing = { steps: 0, seconds: 0 };
  const watched = <Model extends object>(model: Model): Model =>
    new Proxy(model, {
      get(target, name): unknown {
        const member: unknown = Reflect.get(target, name);
        if (typeof member !== "function") return member;
        return async (...given: unknown[]): Promise<unknown> => {
          const start = performance.now();
          const answer: unknown = await Reflect.apply(member, target, given);
          timing.seconds += (performance.now() - start) / 1000;
          if (PLANNING.includes(name) && Array.isArray(answer)) timing.steps += answer.length;
          return answer;
        };
      },
    });
  const { planner, grounder, guidance } = agent;
  return {
    timing,
    agent: {
      ...agent,
      planner: watched(planner),
      grounder: grounder && watched(grounder),
      guidance: guidance && { ...guidance, critic: watched(guidance.critic) },
    },
  };
}

/** Steps in batches reach an endpoint several at once, so there its requests' times are added up. */
export async function effortOf(
  { store, stageKey }: StageContext,
  jobs: readonly { timing: Timing }[],
  pace: "step by step" | "in batches",
): Promise<Effort> {
  const usage = await usageOfStage(store.db, stageKey);
  const steps = sum(jobs.map(({ timing }) => timing.steps));
  const clocked = sum(jobs.map(({ timing }) => timing.seconds));
  const seconds = pace === "in batches" ? Math.max(clocked, usage.seconds) : clocked;
  return {
    cost: usage.calls === 0 ? 0 : usage.cost,
    secondsPerStep: steps === 0 ? null : seconds / steps,
  };
}
