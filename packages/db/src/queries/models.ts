import { eq } from "drizzle-orm";
import { hashJson } from "../hash.ts";
import { type Exposure, models } from "../schema/index.ts";
import type { Database } from "../store.ts";
import { onlyRow } from "./only-row.ts";

export type Model = typeof models.$inferSelect;
export type NewModel = Omit<typeof models.$inferInsert, "id" | "createdAt">;

/** Returns its id. The same weights from the same stage are stored once. */
export async function saveModel(db: Database, model: NewModel): Promise<string> {
  const id = hashJson([model.weights, model.stageKey]);
  await db
    .insert(models)
    .values({ id, ...model })
    .onConflictDoNothing();
  return id;
}

export async function getModel(db: Database, id: string): Promise<Model> {
  return onlyRow(await db.select().from(models).where(eq(models.id, id)), `model ${id}`);
}

export function joinExposures(exposures: readonly Exposure[]): Exposure {
  const splits = exposures.flatMap((each) => each.splits);
  return {
    tasks: [...new Set(exposures.flatMap((each) => each.tasks))].sort(),
    splits: [...new Map(splits.map((each) => [hashJson(each), each])).values()],
  };
}
