import { join } from "node:path";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { InputError } from "@tandem/core/common";
import type { BlobStore } from "@tandem/db";
import {
  applyMigrations,
  type Connection,
  knownMigrations,
  listTables,
  loadTables,
  locks,
  migrationsIn,
  pendingAfter,
  writeRows,
  writeSequences,
} from "@tandem/db/maintenance";
import { capture } from "../system/processes.ts";
import type { BackupManifest, Part } from "./format.ts";
import { writeHomeFile } from "./home-files.ts";

const WRITES_AT_ONCE = 8;

type Writable = Pick<BlobStore, "put">;

/**
 * Makes the tables as they were when the backup was written, fills them, and migrates them, all in
 * one transaction that is committed last. Returns warnings.
 */
export async function loadBackup(
  { home, session, blobs }: { home: string; session: Connection; blobs: Writable },
  manifest: BackupManifest,
  parts: AsyncIterable<Part>,
  known = knownMigrations(),
): Promise<string[]> {
  const later = pendingAfter(manifest.migrations, known, "backup");
  await session.query("begin");
  await session.query("select pg_advisory_xact_lock($1)", [locks.schema]);
  if ((await migrationsIn(session)).length > 0) {
    throw InputError.at("DATABASE_URL", "its database holds a lab already. Name an empty one.");
  }
  const others = new Set((await listTables(session)).map(({ name }) => name));
  await applyMigrations(session, known.slice(0, manifest.migrations.length));
  const tables = (await listTables(session)).filter(({ name }) => !others.has(name));
  const isOurs = (table: { name: string }): boolean =>
    tables.some(({ name }) => name === table.name);

  await loadTables(session, tables, async () => {
    const held: Uint8Array[] = [];
    for await (const part of parts) {
      if (part.kind === "file") await writeHomeFile(home, part.path, part.content);
      else if (part.kind === "blob") held.push(part.content);
      else if (isOurs(part.table)) {
        await writeRows(session, part.table, await promisify(gunzip)(part.content));
      }
      if (held.length === WRITES_AT_ONCE) await putAll(blobs, held.splice(0));
    }
    await putAll(blobs, held);
  });
  await writeSequences(session, tables, manifest.sequences);
  await applyMigrations(session, later);
  // Blobs in a folder are written without waiting for the disk. Only Linux needs to be told which.
  const folder = join(home, "blobs");
  await capture(process.platform === "linux" ? ["sync", "-f", folder] : ["sync"]);
  await session.query("commit");
  return manifest.tables
    .filter((table) => !isOurs(table))
    .map(({ name }) => `The table ${name} is not Tandem's, and was not restored.`);
}

/** No write is still under way when it fails, so that cleaning up misses none. */
async function putAll(blobs: Writable, contents: readonly Uint8Array[]): Promise<void> {
  const writes = contents.map((content) => blobs.put(content));
  await Promise.allSettled(writes);
  await Promise.all(writes);
}
