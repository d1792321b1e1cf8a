import { InputError } from "@tandem/core/common";
import { StorageError } from "../objects/object-store.ts";
import { ensureLab, type LabRow } from "../queries/lab.ts";
import type { Store } from "../store.ts";

/** Holds the id of the lab that the blobs belong to. Collecting would delete another lab's. */
const MARK = "lab-id";

export const blobProblem = (message: string): InputError => InputError.at("blob store", message);

/** Whoever opens a lab's storage has just given its settings, so a failure is theirs to mend. */
export function asBlobProblem(error: unknown): never {
  throw error instanceof StorageError ? blobProblem(error.message) : error;
}

async function ownerOf({ objects }: Store): Promise<string | undefined> {
  const content = await objects.read(MARK).catch(asBlobProblem);
  return content && Buffer.from(content).toString().trim();
}

function wrongPlace({ objects: { place } }: Store, { id, blobs }: LabRow, owner?: string): string {
  if (blobs !== null && (blobs !== place || !owner)) {
    const advice = blobs.startsWith("s3://")
      ? "Set the S3_* variables as the lab has them"
      : "Another machine reaches them only once they are in a bucket (S3_*), as docs/operating/deployment.md explains";
    return `this lab keeps its blobs in ${blobs}, and ${place} on this machine is not that place. ${advice}. If the blobs have been moved there, write ${id} to a file named ${MARK} beside them.`;
  }
  return `${place} holds the blobs of another lab than the one in this database. Check DATABASE_URL, or choose another TANDEM_HOME or S3_PREFIX. If that lab is gone, empty the place.`;
}

/** Throws `InputError` unless the blobs are this database's. Both of a new lab pass. */
export async function checkBlobs(store: Store): Promise<void> {
  const [lab, owner] = await Promise.all([ensureLab(store.db), ownerOf(store)]);
  const isNew = owner === undefined && lab.blobs === null;
  if (!isNew && owner !== lab.id) throw blobProblem(wrongPlace(store, lab, owner));
}

/** As `checkBlobs`, but makes a new lab's folder or bucket, and marks it as that lab's. */
export async function claimBlobs(store: Store): Promise<void> {
  const { id, blobs } = await ensureLab(store.db);
  if (blobs === null) await store.objects.create().catch(asBlobProblem);
  await checkBlobs(store);
  if (blobs === null) await store.objects.write(MARK, Buffer.from(`${id}\n`)).catch(asBlobProblem);
}
