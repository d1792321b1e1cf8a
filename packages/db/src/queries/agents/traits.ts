import { type AgentSpec, modelIdsOf } from "@tandem/core/agents";
import { suites } from "@tandem/core/environments";
import { promptIn } from "@tandem/core/llm";
import { inArray } from "drizzle-orm";
import { models } from "../../schema/models.ts";
import type { Database } from "../../store.ts";

/** What serving an agent depends on. */
export interface Traits {
  needs: { image: boolean; elements: boolean };
  /** A model of it is shown the screenshot, whether or not it could do without. */
  looks: boolean;
  /** Its planner is compact. */
  compact: boolean;
  /** And learned in the lab's browser, whose elements have states. */
  live: boolean;
  /** And there learned tasks of MiniWoB++, but no others. */
  newcomer: boolean;
}

export async function traitsOf(db: Database, spec: AgentSpec): Promise<Traits> {
  const rows = await db
    .select()
    .from(models)
    .where(inArray(models.id, modelIdsOf(spec)));
  const planner = rows.find(({ id }) => id === spec.planner);
  const compact = planner?.backend === "compact";
  const learned = planner?.exposure.tasks ?? [];
  const live = compact && learned.length > 0;
  return {
    needs: {
      image: rows.some(({ needs }) => needs.image),
      elements: rows.some(({ needs }) => needs.elements),
    },
    looks: rows.some((model) => (promptIn(model)?.screenshot ?? "none") !== "none"),
    compact,
    live,
    newcomer: live && learned.every((task) => suites.miniwob.includes(task)),
  };
}
