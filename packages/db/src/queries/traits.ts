import type { AgentSpec } from "@tandem/core/agent";
import { suites } from "@tandem/core/suites";
import { inArray } from "drizzle-orm";
import { models } from "../schema/index.ts";
import type { Database } from "../store.ts";

/** What serving an agent depends on. */
export interface Traits {
  needs: { image: boolean; elements: boolean };
  /** Its planner is compact. */
  compact: boolean;
  /** And has learned tasks of MiniWoB++, but no others. */
  newcomer: boolean;
}

export async function traitsOf(db: Database, spec: AgentSpec): Promise<Traits> {
  const ids = [spec.planner, spec.grounder ?? [], spec.guidance?.critic ?? []].flat();
  const rows = await db.select().from(models).where(inArray(models.id, ids));
  const planner = rows.find(({ id }) => id === spec.planner);
  const compact = planner?.backend === "compact";
  const learned = planner?.exposure.tasks ?? [];
  return {
    needs: {
      image: rows.some(({ needs }) => needs.image),
      elements: rows.some(({ needs }) => needs.elements),
    },
    compact,
    newcomer:
      compact && learned.length > 0 && learned.every((task) => suites.miniwob.includes(task)),
  };
}
