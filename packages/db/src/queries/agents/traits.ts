import { type AgentSpec, modelIdsOf, type Needs } from "@tandem/core/agents";
import { promptIn } from "@tandem/core/llm";
import type { ServingTraits } from "@tandem/core/serving";
import { inArray } from "drizzle-orm";
import { models } from "../../schema/models.ts";
import type { Database } from "../../store.ts";

/** What serving an agent depends on. */
export interface Traits extends ServingTraits {
  needs: Needs;
  /** Its planner was not pretrained, and learned in the lab's browser, whose elements have states. */
  live: boolean;
}

/** `others` are further models that are shown its screens. */
export async function traitsOf(
  db: Database,
  spec: AgentSpec,
  others: readonly string[] = [],
): Promise<Traits> {
  const rows = await db
    .select()
    .from(models)
    .where(inArray(models.id, [...modelIdsOf(spec), ...others]));
  const planner = rows.find(({ id }) => id === spec.planner);
  const learned = planner?.exposure.tasks ?? [];
  const live = !planner?.pretrained && learned.length > 0;
  return {
    needs: {
      image: rows.some(({ needs }) => needs.image),
      elements: rows.some(({ needs }) => needs.elements),
    },
    looks: rows.some((model) => model.needs.image || promptIn(model)?.screenshot === "marks"),
    finishes: planner?.finishes ?? true,
    live,
  };
}
