import { scoreSettingsSchema } from "@tandem/core/experiments";
import { and, eq, isNull } from "drizzle-orm";
import { experiments } from "../../schema/experiments.ts";
import { results } from "../../schema/results.ts";
import type { Database } from "../../store.ts";
import { onlyRow } from "../only-row.ts";

interface Provenance {
  owner: string;
  submittedAt: Date;
  /** Why it must leave the board as it is. */
  unrankedBecause?: string;
}

/** Whose a run's result is, and how new. Scoring predictions again changes neither. */
export async function provenanceOf(
  db: Database,
  experimentId: string,
  entry: { boardKey: string; entrant: string; agentId: string | undefined },
): Promise<Provenance> {
  const runs = await db.select().from(experiments).where(eq(experiments.id, experimentId));
  const run = onlyRow(runs, `experiment ${experimentId}`);
  const original = run.recipe === "score" && scoreSettingsSchema.parse(run.settings).original;
  if (!original) return { owner: run.owner, submittedAt: run.createdAt };

  const provenance = { owner: original.owner, submittedAt: new Date(original.submittedAt) };
  const ranked = await db
    .select({ submittedAt: results.submittedAt, runSubmittedAt: experiments.createdAt })
    .from(results)
    .innerJoin(experiments, eq(experiments.id, results.experimentId))
    .where(
      and(
        eq(results.boardKey, entry.boardKey),
        eq(results.entrant, entry.entrant),
        entry.agentId
          ? eq(results.agentId, entry.agentId)
          : and(isNull(results.agentId), eq(results.owner, original.owner)),
        isNull(results.unrankedBecause),
      ),
    );
  if (ranked.some(({ submittedAt }) => submittedAt > provenance.submittedAt)) {
    return { ...provenance, unrankedBecause: `${entry.entrant} has a newer entry on this board.` };
  }
  const hasDirectEntry = ranked.some((each) => each.submittedAt >= each.runSubmittedAt);
  if (hasDirectEntry && run.owner !== original.owner) {
    const unrankedBecause = `${entry.entrant} has an entry on this board, which only its owner replaces.`;
    return { ...provenance, unrankedBecause };
  }
  return provenance;
}
