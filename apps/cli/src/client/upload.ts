import { createHash } from "node:crypto";
import { open, stat } from "node:fs/promises";
import { hostname } from "node:os";
import { sum } from "@tandem/core/common";
import { z } from "zod";
import { Failure, say } from "../system/terminal.ts";
import { openProgressDisplay } from "./progress.ts";
import type { RestClient } from "./rest-client.ts";

export interface LocalFile {
  /** Within the upload. */
  path: string;
  onDisk: string;
  size: number;
  modified: number;
}

/** Small enough for one request on a slow line, and all that is ever held of a file. */
const PIECE_BYTES = 4 * 2 ** 20;
const FILES_AT_ONCE = 4;

const receivedSchema = z.object({ path: z.string(), size: z.number(), complete: z.boolean() });
const uploadSchema = z.object({
  items: z.array(receivedSchema),
  nextCursor: z.string().nullable(),
  importId: z.string().nullable(),
});

export async function localFile(path: string, onDisk: string): Promise<LocalFile> {
  const { size, mtimeMs } = await stat(onDisk);
  return { path, onDisk, size, modified: mtimeMs };
}

/** The same for the same unchanged files and purpose, so that a second try finds the first one's. */
export function uploadIdOf(files: readonly LocalFile[], purpose: unknown): string {
  return createHash("sha256")
    .update(JSON.stringify([hostname(), purpose, files]))
    .digest("hex");
}

/** The unfinished import that has already taken these files over. */
export async function importOfUpload(client: RestClient, id: string): Promise<string | null> {
  return (await client.get(`/uploads/${id}?limit=1`, uploadSchema)).importId;
}

/** Sends what the lab lacks of these files. */
export async function upload(
  client: RestClient,
  id: string,
  files: readonly LocalFile[],
): Promise<void> {
  const arrived = await listArrived(client, id);
  const total = Math.max(1, sum(files.map(({ size }) => size)));
  let sent = sum([...arrived.values()].map(({ size }) => size));
  if (sent > 0) say(`Going on with an earlier upload, at ${Math.floor((100 * sent) / total)}%.`);

  const display = openProgressDisplay();
  const missing = files.filter(({ path }) => !arrived.get(path)?.complete).values();
  async function sendMissing(): Promise<void> {
    for (const file of missing) {
      for await (const bytes of sendFile(client, id, file, arrived.get(file.path)?.size ?? 0)) {
        sent += bytes;
        display.show({ fraction: sent / total, stage: "Upload", secondsLeft: null });
      }
    }
  }
  try {
    await Promise.all(Array.from({ length: FILES_AT_ONCE }, sendMissing));
  } finally {
    // Drained, so that one failure ends the other senders too.
    Array.from(missing);
    display.close();
  }

  // A command with the same files may have taken the first of them away meanwhile.
  if ((await listArrived(client, id)).size < files.length) {
    throw new Failure("Another command has used this upload. Run this one again.");
  }
}

async function listArrived(
  client: RestClient,
  id: string,
): Promise<Map<string, z.infer<typeof receivedSchema>>> {
  const arrived = new Map<string, z.infer<typeof receivedSchema>>();
  for (let query = "limit=1000"; ; ) {
    const { items, nextCursor } = await client.get(`/uploads/${id}?${query}`, uploadSchema);
    for (const item of items) arrived.set(item.path, item);
    if (nextCursor === null) return arrived;
    query = `limit=1000&cursor=${nextCursor}`;
  }
}

/** Yields the size of each piece once the lab has it. */
async function* sendFile(
  client: RestClient,
  id: string,
  { path, onDisk, size }: LocalFile,
  start: number,
): AsyncGenerator<number> {
  const handle = await open(onDisk);
  try {
    let offset = start;
    do {
      const piece = new Uint8Array(Math.min(PIECE_BYTES, size - offset));
      const { bytesRead } = await handle.read(piece, { position: offset });
      if (bytesRead < piece.length) throw new Failure(`${onDisk} changed while it was being sent.`);
      const query = new URLSearchParams({ path, offset: String(offset), size: String(size) });
      await client.put(`/uploads/${id}?${query}`, piece, receivedSchema);
      offset += piece.length;
      yield piece.length;
    } while (offset < size);
  } finally {
    await handle.close();
  }
}
