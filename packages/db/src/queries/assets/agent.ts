import { desc, eq, inArray } from "drizzle-orm";
import { experiments } from "../../schema/experiments.ts";
import { agents } from "../../schema/models.ts";
import { results } from "../../schema/results.ts";
import { tasks } from "../../schema/tasks.ts";
import { findAgent } from "../agents/agents.ts";
import { listVersions, parseReference } from "../names/versions.ts";
import { type AssetFinder, type Dependant, some, versionedAsset } from "./asset.ts";
import { traceRemoval } from "./traces.ts";

export const findAgentAsset: AssetFinder = async (db, reference) => {
  const agent = await findAgent(db, reference);
  if (!agent) return undefined;
  const { name } = agent;
  const all = (await listVersions(db, "agent", { names: [name] })).map(({ id }) => id);
  return versionedAsset(db, "agent", {
    name,
    async rename(to) {
      await db.update(agents).set({ name: to }).where(eq(agents.name, name));
      await db.update(results).set({ entrant: to }).where(inArray(results.agentId, all));
      await db.update(experiments).set({ agent: to }).where(eq(experiments.agent, name));
    },
    async planRemoval() {
      const ids = parseReference(reference).version === undefined ? all : [agent.id];
      const traces = await traceRemoval(db, ids);
      const served = await db
        .select({ id: tasks.id, name: tasks.instruction })
        .from(tasks)
        .where(inArray(tasks.agentId, ids))
        .orderBy(desc(tasks.createdAt));
      return {
        dependants: [
          ...traces.dependants,
          ...served.map((task): Dependant => ({ kind: "task", ...task })),
        ],
        removes: some(ids.length, "version", " of the agent, whose models stay"),
        async carryOut() {
          await db.delete(agents).where(inArray(agents.id, ids));
        },
      };
    },
  });
};
