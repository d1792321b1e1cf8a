import { REFERENCE_AGENT, type RegisteredAgent, referenceSpec } from "@tandem/core/agents";
import { models } from "../../schema/models.ts";
import type { Database } from "../../store.ts";
import { lockNames } from "../names/free-name.ts";
import { findAgent, registerAgent } from "./agents.ts";

/** It is stored at first use, so that a new lab lists no agents or models. */
export async function saveSolutionPlayer(db: Database): Promise<void> {
  await db
    .insert(models)
    .values({
      id: referenceSpec.planner,
      role: "planner",
      backend: "solution",
      needs: { image: false, elements: true },
      pretrained: false,
      external: false,
      finishes: true,
      points: true,
      repeats: false,
      training: "none",
      exposure: { tasks: [], splits: [] },
    })
    .onConflictDoNothing();
}

/** A team's own agent of that name comes first. */
export function ensureReferenceAgent(db: Database): Promise<RegisteredAgent> {
  return db.transaction(async (transaction) => {
    await lockNames(transaction, `agent ${REFERENCE_AGENT}`);
    const known = await findAgent(transaction, REFERENCE_AGENT);
    if (known) return known;
    await saveSolutionPlayer(transaction);
    return registerAgent(transaction, null, REFERENCE_AGENT, referenceSpec);
  });
}
