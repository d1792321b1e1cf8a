import { and, inArray, ne } from "drizzle-orm";
import { ID_LENGTH } from "../../hash.ts";
import { models } from "../../schema/models.ts";
import type { Database } from "../../store.ts";
import type { Model } from "../agents/models.ts";

const QUOTED_ID = new RegExp(`(?<=")[0-9a-f]{${ID_LENGTH}}(?=")`, "g");

/** The models that an input names anywhere, and that the lab does not hold whole: a server or a base model may change. */
export function listOutsideModels(db: Database, input: unknown): Promise<Model[]> {
  const ids = [...new Set(JSON.stringify(input).match(QUOTED_ID))];
  return db
    .select()
    .from(models)
    .where(and(ne(models.backend, "compact"), inArray(models.id, ids)));
}
