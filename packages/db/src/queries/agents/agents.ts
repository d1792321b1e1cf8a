import type { AgentSpec, RegisteredAgent } from "@tandem/core/agents";
import { and, desc, eq, max, sql } from "drizzle-orm";
import { experiments } from "../../schema/experiments.ts";
import { agents } from "../../schema/models.ts";
import type { Database } from "../../store.ts";
import { eqIfGiven } from "../eq-if-given.ts";
import { lockNames } from "../names/free-name.ts";
import { claimName, currentName } from "../names/name-states.ts";
import { parseReference } from "../names/versions.ts";
import { onlyRow } from "../only-row.ts";

export function toAgent(row: typeof agents.$inferSelect): RegisteredAgent {
  const spec = {
    planner: row.plannerId,
    grounder: row.grounderId,
    avoidRepeats: row.avoidRepeats,
    ...(row.guidance && { guidance: row.guidance }),
  };
  return { id: row.id, name: row.name, version: row.version, spec };
}

export async function getAgent(db: Database, id: string): Promise<RegisteredAgent> {
  return toAgent(onlyRow(await db.select().from(agents).where(eq(agents.id, id)), `agent ${id}`));
}

/** `name` means the version that was asked for last, and `name@2` the second. */
export async function findAgent(
  db: Database,
  reference: string,
): Promise<RegisteredAgent | undefined> {
  const { name, version } = parseReference(reference);
  const [row] = await db
    .select()
    .from(agents)
    .where(and(eq(agents.name, currentName("agent", name)), eqIfGiven(agents.version, version)))
    .orderBy(desc(agents.requestedAt), desc(agents.version))
    .limit(1);
  return row && toAgent(row);
}

export async function listAgentNames(db: Database): Promise<string[]> {
  const rows = await db.selectDistinct({ name: agents.name }).from(agents).orderBy(agents.name);
  return rows.map(({ name }) => name);
}

/** Adds the name's next version. A replayed experiment gets the agent that it registered before. */
export function registerAgent(
  db: Database,
  experimentId: string | null,
  name: string,
  spec: AgentSpec,
): Promise<RegisteredAgent> {
  return db.transaction(async (transaction) => {
    await lockNames(transaction, `agent ${name}`);
    const [known] = await transaction
      .select()
      .from(agents)
      .where(and(sql`${agents.experimentId} = ${experimentId}`, eq(agents.name, name)));
    if (known) return toAgent(known);

    await claimName(transaction, "agent", name);
    const [newest] = await transaction
      .select({ version: max(agents.version) })
      .from(agents)
      .where(eq(agents.name, name));
    const rows = await transaction
      .insert(agents)
      .values({
        name,
        version: (newest?.version ?? 0) + 1,
        plannerId: spec.planner,
        grounderId: spec.grounder,
        avoidRepeats: spec.avoidRepeats,
        guidance: spec.guidance,
        experimentId,
        requestedAt: sql`coalesce(
          (select ${experiments.createdAt} from ${experiments} where ${experiments.id} = ${experimentId}),
          clock_timestamp())`,
      })
      .returning();
    return toAgent(onlyRow(rows, "new agent"));
  });
}
