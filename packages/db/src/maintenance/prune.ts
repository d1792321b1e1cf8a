import type { Store } from "../store.ts";
import { type Connection, inSnapshot } from "./connection.ts";
import { BlobReferences } from "./references.ts";
import { listTables, readRows } from "./tables.ts";

const HOUR_MS = 3_600_000;
/** The database's clock and the blob store's may disagree. */
const CLOCK_SLACK_MS = 5 * 60_000;
const DELETIONS_AT_ONCE = 8;
/** What a blob's write leaves behind when it is killed. A bucket may hold other people's files. */
const DRAFT = /^([0-9a-f]{2}|pruning\/spare)\/[0-9a-f]{64}\.[0-9a-f-]{36}\.draft$/;

export interface PruneOptions {
  /** A blob is stored before the row that names it, so one that is younger than this is kept. */
  keepHours: number;
  dryRun?: boolean;
  signal?: AbortSignal;
}

export interface BlobTally {
  blobs: number;
  bytes: number;
}

interface Pruning {
  /** Deleted, unless it was a dry run. */
  unused: BlobTally;
  used: BlobTally;
  /** Written since `recentSince`, or named only by such a blob. */
  recent: BlobTally;
  recentSince: Date;
}

/** A job may name what it stores only when it ends, however long that takes. */
async function recentSince(session: Connection, keepHours: number): Promise<Date> {
  const { rows } = await session.query<{ now: Date; started: Date | null }>(`
    select now(), min(started_at) as started from (
      select started_at from experiments where status in ('queued', 'running')
      union all select started_at from tasks where finished_at is null
    ) unfinished`);
  const moments = rows.flatMap(({ now, started }) => [
    now.getTime() - keepHours * HOUR_MS,
    started ? started.getTime() - CLOCK_SLACK_MS : Infinity,
  ]);
  return new Date(Math.min(...moments));
}

/** Ends early when interrupted, so that the deletion is wound up. */
async function* batchesOf(
  hashes: readonly string[],
  session: Connection,
  signal?: AbortSignal,
): AsyncIterable<string[]> {
  for (let start = 0; start < hashes.length && !signal?.aborted; start += DELETIONS_AT_ONCE) {
    // Fails if the connection, and with it the lock, has been lost.
    await session.query("select");
    yield hashes.slice(start, start + DELETIONS_AT_ONCE);
  }
}

/** Deletes the blobs that nothing names. The session must hold the blobs for deleting. */
export async function pruneBlobs(
  session: Connection,
  { blobs, objects }: Pick<Store, "blobs" | "objects">,
  { keepHours, dryRun, signal }: PruneOptions,
): Promise<Pruning> {
  // Before the snapshot, so that a run which has ended by now has all of its rows in it.
  const since = await recentSince(session, keepHours);
  const stored = new Map<string, { bytes: number; written: number }>();
  for await (const { hash, bytes, writtenAt } of blobs.list()) {
    signal?.throwIfAborted();
    stored.set(hash, { bytes, written: writtenAt.getTime() });
  }
  const tallies = { unused: none(), used: none(), recent: none() };
  const settle = (hash: string, fate: keyof typeof tallies): void => {
    add(tallies[fate], stored.get(hash)?.bytes ?? 0);
    stored.delete(hash);
  };

  const references = new BlobReferences(blobs, stored);
  await inSnapshot(session, async () => {
    for (const table of await listTables(session)) {
      for await (const piece of readRows(session, table)) {
        signal?.throwIfAborted();
        references.search(piece.toString("latin1"));
      }
    }
  });
  await references.follow(signal);
  for (const hash of stored.keys()) if (references.has(hash)) settle(hash, "used");

  for (const [hash, { written }] of stored) if (written >= since.getTime()) references.keep(hash);
  await references.follow(signal);
  for (const hash of stored.keys()) if (references.has(hash)) settle(hash, "recent");

  const doomed = [...stored.keys()];
  const deleted = dryRun
    ? new Set(doomed)
    : await blobs.deleteOlder(batchesOf(doomed, session, signal), since);
  signal?.throwIfAborted();
  for (const hash of doomed) settle(hash, deleted.has(hash) ? "unused" : "recent");
  for await (const { name, bytes, writtenAt } of objects.list("")) {
    if (!DRAFT.test(name) || writtenAt >= since) continue;
    if (!dryRun) await objects.delete(name);
    add(tallies.unused, bytes);
  }
  return { ...tallies, recentSince: since };
}

const none = (): BlobTally => ({ blobs: 0, bytes: 0 });

function add(tally: BlobTally, bytes: number): void {
  tally.blobs++;
  tally.bytes += bytes;
}
