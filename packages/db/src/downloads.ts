import { type BlobStore, MissingBlobError } from "./blobs.ts";

/** Tells a download from the other blobs, which its route must not give out. Its name and a line break follow. */
const MARK = Buffer.from("tandem download ");

/** Keeps a file that an episode has downloaded, and returns its hash. */
export function putDownload(blobs: BlobStore, name: string, bytes: Uint8Array): Promise<string> {
  return blobs.put(
    Buffer.concat([MARK, Buffer.from(`${encodeURIComponent(name.toWellFormed())}\n`), bytes]),
  );
}

export async function findDownload(
  blobs: BlobStore,
  hash: string,
): Promise<{ name: string; bytes: Buffer<ArrayBuffer> } | undefined> {
  try {
    const stored = Buffer.from(await blobs.get(hash));
    if (!stored.subarray(0, MARK.length).equals(MARK)) return undefined;
    const end = stored.indexOf("\n");
    const name = decodeURIComponent(stored.toString("latin1", MARK.length, end));
    return { name, bytes: stored.subarray(end + 1) };
  } catch (error) {
    if (error instanceof MissingBlobError) return undefined;
    throw error;
  }
}
