import { InputError } from "@tandem/core/common";
import { and, desc, eq, gt, isNotNull, sql } from "drizzle-orm";
import { models } from "../../schema/models.ts";
import type { Database } from "../../store.ts";
import { lockNames } from "../names/free-name.ts";
import { type ArchiveFilter, claimName, isListed } from "../names/name-states.ts";
import { cursorText, type Page, type PageRequest, readCursor, toPage } from "../page.ts";
import { findModel, getModel, type Model, type NewModel, saveModel } from "./models.ts";

/** The newest model of each name. */
export async function listNamedModels(
  db: Database,
  { cursor, limit, ...filter }: PageRequest & ArchiveFilter,
): Promise<Page<Model>> {
  const last = readCursor(cursor, cursorText);
  const rows = await db
    .selectDistinctOn([models.name])
    .from(models)
    .where(
      and(
        isNotNull(models.name),
        isListed("model", models.name, filter),
        last === undefined ? undefined : gt(models.name, last),
      ),
    )
    .orderBy(models.name, desc(models.createdAt))
    .limit(limit + 1);
  return toPage(rows, limit, ({ name }) => name);
}

/** A name stays with its role and backend, and then means this model. Throws `InputError`. */
export function registerModel(
  database: Database,
  model: NewModel & { name: string },
): Promise<Model> {
  return database.transaction(async (db) => {
    await lockNames(db, `model ${model.name}`);
    const holder = await findModel(db, model.name);
    if (
      holder?.name === model.name &&
      (holder.backend !== model.backend || holder.role !== model.role)
    ) {
      throw InputError.at(
        "name",
        `"${model.name}" already names a ${holder.role} (${holder.backend}).`,
      );
    }
    const id = await saveModel(db, model);
    // An earlier model that is registered again becomes the newest, under the name that it has now.
    await db.update(models).set({ createdAt: sql`now()` }).where(eq(models.id, id));
    const stored = await getModel(db, id);
    await claimName(db, "model", stored.name ?? model.name);
    return stored;
  });
}
