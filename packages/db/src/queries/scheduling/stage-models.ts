import { and, eq, inArray } from "drizzle-orm";
import { ID_LENGTH } from "../../hash.ts";
import { models } from "../../schema/models.ts";
import type { Database } from "../../store.ts";
import type { Model } from "../agents/models.ts";

const QUOTED_ID = new RegExp(`(?<=")[0-9a-f]{${ID_LENGTH}}(?=")`, "g");

/** The models that an input names anywhere, and that may change outside the lab. */
export function listExternalModels(db: Database, input: unknown): Promise<Model[]> {
  const ids = [...new Set(JSON.stringify(input).match(QUOTED_ID))];
  return db
    .select()
    .from(models)
    .where(and(eq(models.external, true), inArray(models.id, ids)));
}
