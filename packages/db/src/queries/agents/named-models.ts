import { InputError } from "@tandem/core/common";
import { and, desc, eq, gt, isNotNull, sql } from "drizzle-orm";
import { models } from "../../schema/models.ts";
import type { Database } from "../../store.ts";
import { cursorText, type Page, type PageRequest, readCursor, toPage } from "../page.ts";
import { findModel, getModel, type Model, type NewModel, saveModel } from "./models.ts";

/** The newest model of each name. */
export async function listNamedModels(
  db: Database,
  { cursor, limit }: PageRequest,
): Promise<Page<Model>> {
  const last = readCursor(cursor, cursorText);
  const rows = await db
    .selectDistinctOn([models.name])
    .from(models)
    .where(and(isNotNull(models.name), last === undefined ? undefined : gt(models.name, last)))
    .orderBy(models.name, desc(models.createdAt))
    .limit(limit + 1);
  return toPage(rows, limit, ({ name }) => name);
}

/** A name stays with its role and backend, and then means this model. Throws `InputError`. */
export async function registerModel(
  db: Database,
  model: NewModel & { name: string },
): Promise<Model> {
  const holder = await findModel(db, model.name);
  if (holder && (holder.backend !== model.backend || holder.role !== model.role)) {
    throw InputError.at(
      "name",
      `"${model.name}" already names a ${holder.role} (${holder.backend}).`,
    );
  }
  const id = await saveModel(db, model);
  // An earlier model that is registered again becomes the newest.
  await db.update(models).set({ createdAt: sql`now()` }).where(eq(models.id, id));
  return getModel(db, id);
}
