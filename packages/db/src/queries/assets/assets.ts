import { sql } from "drizzle-orm";
import { stages } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { lockAllNames } from "../names/free-name.ts";
import { findAgentAsset } from "./agent.ts";
import type { Asset, AssetFinder, Removal } from "./asset.ts";
import { findDatasetAsset } from "./dataset.ts";
import { findEndpointAsset, findModelAsset } from "./model.ts";
import { findSubmissionAsset } from "./submission.ts";
import { findSuiteAsset } from "./suite.ts";

/** What a team can rename, archive and delete. */
const finders = {
  agent: findAgentAsset,
  dataset: findDatasetAsset,
  endpoint: findEndpointAsset,
  model: findModelAsset,
  submission: findSubmissionAsset,
  suite: findSuiteAsset,
} satisfies Record<string, AssetFinder>;
export type AssetKind = keyof typeof finders;

export function findAsset(
  db: Database,
  kind: AssetKind,
  reference: string,
): Promise<Asset | undefined> {
  return finders[kind](db, reference);
}

/** Meanwhile no name is given and no run submitted. Returns nothing if there is no such asset. */
export function changeAsset<Outcome>(
  database: Database,
  kind: AssetKind,
  reference: string,
  change: (asset: Asset, db: Database) => Promise<Outcome>,
): Promise<Outcome | undefined> {
  return database.transaction(async (db) => {
    await lockAllNames(db);
    const asset = await findAsset(db, kind, reference);
    return asset && change(asset, db);
  });
}

/** Removes nothing if it has dependants. Blobs stay until they are pruned: others may name them. */
export function deleteAsset(
  database: Database,
  kind: AssetKind,
  reference: string,
): Promise<(Omit<Removal, "carryOut"> & { name: string }) | undefined> {
  return changeAsset(database, kind, reference, async ({ name, planRemoval }, db) => {
    // Or a run could take up a stored stage between the search for dependants and its removal.
    await db.execute(sql`lock table ${stages} in share row exclusive mode`);
    const { carryOut, ...removal } = await planRemoval();
    if (removal.dependants.length === 0) await carryOut();
    return { name, ...removal };
  });
}
