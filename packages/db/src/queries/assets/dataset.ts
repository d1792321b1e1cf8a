import { and, eq, inArray, ne, sql } from "drizzle-orm";
import { reviews } from "../../schema/critique.ts";
import { datasetNames, datasets } from "../../schema/datasets.ts";
import { findDataset } from "../datasets/datasets.ts";
import { listVersions, parseReference } from "../names/versions.ts";
import { type AssetFinder, some, versionedAsset } from "./asset.ts";
import { traceRemoval } from "./traces.ts";

/** A run's working dataset has no name, and is no asset. */
export const findDatasetAsset: AssetFinder = async (db, reference) => {
  const dataset = await findDataset(db, reference);
  if (!dataset) return undefined;
  const { name } = dataset;
  const all = (await listVersions(db, "dataset", { names: [name] })).map(({ id }) => id);
  if (!all.includes(dataset.id)) return undefined;
  const isNamed = eq(datasetNames.name, name);
  const isTitled = eq(datasets.title, name);
  return versionedAsset(db, "dataset", {
    name,
    async rename(to) {
      await db.update(datasetNames).set({ name: to }).where(isNamed);
      await db.update(datasets).set({ title: to }).where(isTitled);
    },
    async planRemoval() {
      const isOne = reference === dataset.id || parseReference(reference).version !== undefined;
      const meant = isOne ? [dataset.id] : all;
      const twins = await db
        .select()
        .from(datasetNames)
        .where(and(inArray(datasetNames.datasetId, meant), ne(datasetNames.name, name)));
      const ids = meant.filter((id) => !twins.some(({ datasetId }) => datasetId === id));
      const traces = await traceRemoval(db, ids, { recipe: "import", noun: "import" });
      const isReview = inArray(reviews.datasetId, ids);
      return {
        dependants: traces.dependants,
        removes: [
          ...some(ids.length, "version", " of the dataset, steps and all"),
          ...twins.map((twin) => `Only the name, for the steps that are also "${twin.name}"`),
          ...some(await db.$count(reviews, isReview), "review case", ", settled or not"),
          ...traces.removes,
        ],
        async carryOut() {
          await traces.carryOut();
          await db.delete(reviews).where(isReview);
          await db.delete(datasetNames).where(and(isNamed, inArray(datasetNames.datasetId, meant)));
          await db.delete(datasets).where(inArray(datasets.id, ids));
          const nextName = sql`(select name from ${datasetNames}
            where dataset_id = ${datasets.id} order by created_at limit 1)`;
          await db
            .update(datasets)
            .set({ title: nextName })
            .where(and(isTitled, inArray(datasets.id, meant)));
        },
      };
    },
  });
};
