import {
  type BlobTally,
  knownMigrations,
  migrationsIn,
  type PruneOptions,
  pendingAfter,
  pruneBlobs,
} from "@tandem/db/maintenance";
import { withStoredLab } from "../lab/stored.ts";
import { watchInterruption } from "../system/interruption.ts";
import { counted, formatBytes } from "../system/sizes.ts";
import { print, say } from "../system/terminal.ts";

const describe = ({ blobs, bytes }: BlobTally): string =>
  `${counted(blobs, "blob")} (${formatBytes(bytes)})`;

export async function prune({
  json,
  ...options
}: PruneOptions & { json?: boolean }): Promise<void> {
  const signal = watchInterruption();
  const result = await withStoredLab("delete", signal, async ({ session, store }) => {
    // A newer release may name blobs in ways that this one cannot see.
    pendingAfter(await migrationsIn(session), knownMigrations(), "database");
    say("Looking for the blobs that are in use…");
    return pruneBlobs(session, store, { ...options, signal });
  });
  const { dryRun = false } = options;
  if (json) return print(JSON.stringify({ dryRun, ...result }));
  print(`${dryRun ? "Would delete" : "Deleted"} ${describe(result.unused)}.`);
  print(`In use: ${describe(result.used)}.`);
  if (result.recent.blobs === 0) return;
  const since = result.recentSince.toISOString();
  print(`Kept, since work after ${since} may yet use them: ${describe(result.recent)}.`);
}
