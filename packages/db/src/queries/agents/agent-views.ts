import type { Guidance } from "@tandem/core/agents";
import { and, desc, eq, gt, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { agents, models } from "../../schema/models.ts";
import type { Database } from "../../store.ts";
import { type ArchiveFilter, isListed } from "../names/name-states.ts";
import { onlyRow } from "../only-row.ts";
import { cursorText, type Page, type PageRequest, readCursor, toPage } from "../page.ts";

type ModelRow = typeof models.$inferSelect;

export type AgentView = Omit<typeof agents.$inferSelect, "guidance"> & {
  planner: ModelRow;
  grounder: ModelRow | null;
  guidance: (Omit<Guidance, "critic"> & { critic: ModelRow }) | null;
};

const planner = alias(models, "planner");
const grounder = alias(models, "grounder");
const critic = alias(models, "critic");

/** The version that each name means, among the agents that meet the condition. */
async function selectAgents(
  db: Database,
  condition: SQL | undefined,
  limit: number,
): Promise<AgentView[]> {
  const rows = await db
    .selectDistinctOn([agents.name], { agent: agents, planner, grounder, critic })
    .from(agents)
    .innerJoin(planner, eq(planner.id, agents.plannerId))
    .leftJoin(grounder, eq(grounder.id, agents.grounderId))
    .leftJoin(critic, eq(critic.id, sql`${agents.guidance} ->> 'critic'`))
    .where(condition)
    .orderBy(agents.name, desc(agents.requestedAt), desc(agents.version))
    .limit(limit);
  return rows.map(({ agent, critic: itsCritic, ...itsModels }) => ({
    ...agent,
    ...itsModels,
    guidance: agent.guidance && itsCritic && { ...agent.guidance, critic: itsCritic },
  }));
}

export async function listAgentViews(
  db: Database,
  { cursor, limit, ...filter }: PageRequest & ArchiveFilter,
): Promise<Page<AgentView>> {
  const last = readCursor(cursor, cursorText);
  const rows = await selectAgents(
    db,
    and(
      isListed("agent", agents.name, filter),
      last === undefined ? undefined : gt(agents.name, last),
    ),
    limit + 1,
  );
  return toPage(rows, limit, (agent) => agent.name);
}

export async function getAgentView(db: Database, id: string): Promise<AgentView> {
  return onlyRow(await selectAgents(db, eq(agents.id, id), 1), `agent ${id}`);
}

/** Newest first. */
export async function listAgentVersions(db: Database, name: string): Promise<number[]> {
  const rows = await db
    .select({ version: agents.version })
    .from(agents)
    .where(eq(agents.name, name))
    .orderBy(desc(agents.version));
  return rows.map(({ version }) => version);
}
