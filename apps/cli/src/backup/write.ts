import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { sum } from "@tandem/core/common";
import { type StoredBlob, sha256 } from "@tandem/db";
import {
  inSnapshot,
  listTables,
  migrationsIn,
  readRows,
  readSequences,
} from "@tandem/db/maintenance";
import release from "../../../../package.json" with { type: "json" };
import type { StoredLab } from "../lab/stored.ts";
import type { AddEntry } from "./archive.ts";
import { type BackupManifest, entryNames, FORMAT, MANIFEST } from "./format.ts";
import { readHomeFiles } from "./home-files.ts";

const READS_AT_ONCE = 8;
/** A restored lab is another lab: it shares no workers, queues or bucket with this one. */
const LEFT_BEHIND = ["lab", "workers"];

export interface Writing {
  add: AddEntry;
  warn(message: string): void;
  show(fraction: number, stage: string): void;
}

/** The database as of one moment, then the home's files. */
export function addDatabase(
  { session, home }: StoredLab,
  writing: Writing,
): Promise<BackupManifest> {
  const { add, warn, show } = writing;
  return inSnapshot(session, async () => {
    const manifest: BackupManifest = {
      format: FORMAT,
      tandem: release.version,
      createdAt: new Date().toISOString(),
      migrations: await migrationsIn(session),
      tables: (await listTables(session)).filter(({ name }) => !LEFT_BEHIND.includes(name)),
      sequences: await readSequences(session),
    };
    await add(MANIFEST, Buffer.from(JSON.stringify(manifest)));
    show(0, "The database");
    for (const table of manifest.tables) {
      let piece = 0;
      for await (const rows of readRows(session, table)) {
        await add(entryNames.rows(table, ++piece), await promisify(gzip)(rows, { level: 3 }));
      }
    }
    for await (const { path, content } of readHomeFiles(home, warn)) {
      await add(entryNames.file(path), content);
    }
    return manifest;
  });
}

/**
 * Returns how many. A blob is stored before any row names it, so a list that is made after the
 * database was read has all that the rows need.
 */
export async function addBlobs(
  { store: { blobs } }: StoredLab,
  { add, warn, show }: Writing,
): Promise<number> {
  const listed: StoredBlob[] = [];
  for await (const blob of blobs.list()) listed.push(blob);
  const total = sum(listed.map(({ bytes }) => bytes));
  const added = { blobs: 0, bytes: 0 };
  const read = async ({ hash }: StoredBlob) => ({ hash, content: await blobs.get(hash) });
  while (listed.length > 0) {
    for (const { hash, content } of await Promise.all(listed.splice(-READS_AT_ONCE).map(read))) {
      if (sha256(content) !== hash) {
        warn(`Blob ${hash} is damaged in the lab, and is left out. Keep your earlier backups.`);
        continue;
      }
      await add(entryNames.blob(hash), content, hash);
      added.blobs++;
      added.bytes += content.length;
    }
    show(added.bytes / (total || 1), "The blobs");
  }
  return added.blobs;
}
