import { randomUUID } from "node:crypto";
import { findDataset, findImported, labAuthor, readShard, submitImport } from "@tandem/db";

export const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** Uploads these files and queues their import. */
export async function startImport({ store }, name, files, settings = {}) {
  const upload = randomUUID();
  for (const [path, contents] of Object.entries(files)) {
    await store.uploads.open(upload).receive({ path, offset: 0 }, [Buffer.from(contents)]);
  }
  return (await submitImport(store, { name, upload, ...settings }, labAuthor("test"))).id;
}

export async function importEnding(lab, id) {
  const run = await lab.ending(id);
  return { ...run, ...(await findImported(lab.store.db, run)) };
}

export async function importFiles(lab, name, files, settings) {
  return importEnding(lab, await startImport(lab, name, files, settings));
}

/** A split's steps, shard by shard. */
export async function storedShards({ store }, name, split) {
  const { manifest } = await findDataset(store.db, name);
  return Promise.all(manifest.splits[split].map((shard) => readShard(store.blobs, shard)));
}
