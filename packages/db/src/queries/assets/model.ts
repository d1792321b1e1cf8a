import { InputError } from "@tandem/core/common";
import { eq } from "drizzle-orm";
import { endpointPlaces, endpoints, spending } from "../../schema/endpoints.ts";
import { models } from "../../schema/models.ts";
import type { Database } from "../../store.ts";
import { findModel } from "../agents/models.ts";
import { findEndpoint } from "../endpoints/endpoints.ts";
import { listVersions } from "../names/versions.ts";
import { type AssetFinder, some, versionedAsset } from "./asset.ts";
import { traceRemoval } from "./traces.ts";

async function renameModels(db: Database, name: string, to: string): Promise<void> {
  await db.update(models).set({ name: to }).where(eq(models.name, name));
}

const versionIds = async (db: Database, name: string): Promise<string[]> =>
  (await listVersions(db, "model", { names: [name] })).map(({ id }) => id);

/** A model that was trained here has no name, and is no asset. */
export const findModelAsset: AssetFinder = async (db, reference) => {
  const model = await findModel(db, reference);
  if (!model?.name) return undefined;
  const { name } = model;
  // Changing one takes another right.
  if (model.backend === "endpoint") {
    throw InputError.at("id", `"${name}" is an endpoint. Change it under /endpoints.`);
  }
  return versionedAsset(db, "model", {
    name,
    rename: (to) => renameModels(db, name, to),
    async planRemoval() {
      const ids = reference === model.id ? [model.id] : await versionIds(db, name);
      const traces = await traceRemoval(db, ids);
      const versions = some(ids.length, "version", " of the model, with any adapter");
      return { ...traces, removes: [...versions, ...traces.removes] };
    },
  });
};

export const findEndpointAsset: AssetFinder = async (db, reference) => {
  const endpoint = await findEndpoint(db, reference);
  if (!endpoint) return undefined;
  const { id, name } = endpoint;
  return versionedAsset(db, "model", {
    name,
    async rename(to) {
      await db.update(endpoints).set({ name: to }).where(eq(endpoints.id, id));
      await renameModels(db, name, to);
    },
    async planRemoval() {
      const ids = await versionIds(db, name);
      const tests = { recipe: "test-endpoint", noun: "connection test" } as const;
      const traces = await traceRemoval(db, ids, tests);
      return {
        dependants: traces.dependants,
        removes: [
          ...some(ids.length, "version", " of the endpoint"),
          "Its key, and the record of what it has spent",
          ...traces.removes,
        ],
        async carryOut() {
          await db.delete(endpointPlaces).where(eq(endpointPlaces.endpointId, id));
          await db.delete(spending).where(eq(spending.endpointId, id));
          await db.delete(endpoints).where(eq(endpoints.id, id));
          await traces.carryOut();
        },
      };
    },
  });
};
