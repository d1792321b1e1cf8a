import { desc, eq, isNotNull, isNull, or } from "drizzle-orm";
import { hashJson } from "../../hash.ts";
import { type Exposure, models } from "../../schema/models.ts";
import type { Database } from "../../store.ts";
import { currentName } from "../names/name-states.ts";
import { onlyRow } from "../only-row.ts";

export type Model = typeof models.$inferSelect;
export type NewModel = Omit<typeof models.$inferInsert, "id" | "createdAt">;

/** Returns its id. The same model from the same request is stored once, whatever code made it. */
export async function saveModel(
  db: Database,
  model: NewModel,
  requestKey = model.stageKey,
): Promise<string> {
  const { weights, role, name, source } = model;
  const id = hashJson(source ? [weights, requestKey, role, name, source] : [weights, requestKey]);
  await db
    .insert(models)
    .values({ id, ...model })
    // The stage that first made it may have been dropped before it finished.
    .onConflictDoUpdate({
      target: models.id,
      set: { stageKey: model.stageKey ?? null },
      setWhere: isNull(models.stageKey),
    });
  return id;
}

export async function getModel(db: Database, id: string): Promise<Model> {
  return onlyRow(await db.select().from(models).where(eq(models.id, id)), `model ${id}`);
}

/** The newest model of that name, or the one with that id. */
export async function findModel(db: Database, reference: string): Promise<Model | undefined> {
  // PostgreSQL refuses NUL even in a comparison.
  if (reference.includes("\0")) return undefined;
  const [model] = await db
    .select()
    .from(models)
    .where(or(eq(models.name, currentName("model", reference)), eq(models.id, reference)))
    .orderBy(desc(models.createdAt))
    .limit(1);
  return model;
}

export async function listModelNames(db: Database): Promise<string[]> {
  const rows = await db
    .selectDistinct({ name: models.name })
    .from(models)
    .where(isNotNull(models.name))
    .orderBy(models.name);
  return rows.flatMap(({ name }) => name ?? []);
}

/** The record of a model that is made from this one. */
export function childOf({ id, createdAt: _, ...parent }: Model): NewModel {
  return { ...parent, name: null, parentId: id };
}

export function weightsOf({ id, backend, weights }: Model): string {
  if (weights === null) throw new Error(`The ${backend} model ${id} has no weights in this lab`);
  return weights;
}

export function joinExposures(exposures: readonly Exposure[]): Exposure {
  const splits = exposures.flatMap((each) => each.splits);
  return {
    tasks: [...new Set(exposures.flatMap((each) => each.tasks))].sort(),
    splits: [...new Map(splits.map((each) => [hashJson(each), each])).values()],
  };
}
