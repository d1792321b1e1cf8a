import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { datasetInfo, HUB_URL, HubApiError, listFiles } from "@huggingface/hub";
import { errorCode, InputError, messageOf, range, sum } from "@tandem/core/common";
import { innerPathSchema } from "@tandem/core/experiments";
import { isHidden, limits } from "@tandem/datasets";
import { z } from "zod";
import { fetchWithinLimit, pause } from "./rate-limit.ts";
import type { Workspace } from "./workspace.ts";

export interface HubRequest {
  /** OWNER/NAME. */
  name: string;
  /** Only this file or folder. */
  entry?: string;
  hubUrl?: string;
  accessToken?: string;
}

export interface DownloadWatcher {
  /** Throws once the download is to stop. */
  progress(fraction: number): void;
  warn(message: string): void;
}

const FILES_AT_ONCE = 4;
/** Between the tries of a file that get no further. */
const RETRY_SECONDS = [1, 2, 4, 8, 16];

/** Kept, so that a resumed download does not mix two versions of a dataset. */
const listingSchema = z.object({
  revision: z.string(),
  /** `oid` is the SHA-256 of a large file, and Git's SHA-1 of any other. */
  files: z.array(z.object({ path: z.string(), size: z.number(), oid: z.string().optional() })),
});
type Listing = z.infer<typeof listingSchema>;
type ListedFile = Listing["files"][number];

/** True too where the hub gives no hash, as for a gated dataset's files. */
async function hasHash(
  file: string,
  { size, oid = "" }: ListedFile,
  onTick: () => void,
): Promise<boolean> {
  if (!/^([\da-f]{40}|[\da-f]{64})$/.test(oid)) return true;
  const hash =
    oid.length === 64 ? createHash("sha256") : createHash("sha1").update(`blob ${size}\0`);
  for await (const chunk of createReadStream(file)) {
    hash.update(chunk);
    onTick();
  }
  return hash.digest("hex") === oid;
}

/** Where in the file an answer starts. A mirror may ignore a range, and a proxy send a page of its own. */
function startOf({ status, headers }: Response, offset: number, size: number): number | undefined {
  const [, first, whole] = headers.get("Content-Range")?.match(/(\d+)-\d+\/(\d+)?/) ?? [];
  const start = status === 206 ? Number(first ?? offset) : 0;
  const length = headers.has("Content-Encoding") ? undefined : headers.get("Content-Length");
  const stated = Number((status === 206 ? whole : length) ?? size);
  return start <= offset && stated === size ? start : undefined;
}

async function list({
  name,
  entry,
  ...access
}: HubRequest & { fetch: typeof fetch }): Promise<Listing> {
  const { sha: revision } = await datasetInfo({ ...access, name, additionalFields: ["sha"] });
  const repo = { type: "dataset", name } as const;
  const files: Listing["files"] = [];
  for await (const { type, path, size, oid, lfs } of listFiles({
    ...access,
    repo,
    revision,
    recursive: true,
  })) {
    const isWanted = entry === undefined || `${path}/`.startsWith(`${entry}/`);
    if (type !== "file" || !isWanted) continue;
    if (!innerPathSchema.safeParse(path).success) {
      throw InputError.at(name, `lists ${JSON.stringify(path)}, which is no path inside it.`);
    }
    if (path.split("/").some(isHidden)) continue;
    if (files.push({ path, size, oid: lfs?.oid ?? oid }) > limits.entries) {
      throw InputError.at(name, `holds more than the limit of ${limits.entries} files.`);
    }
  }
  if (files.length === 0) throw InputError.at(name, `holds no ${entry ?? "files"}.`);
  return { revision, files };
}

/** Downloads a dataset's files, from the byte where it last stopped. Returns their commit. */
export async function downloadDataset(
  request: HubRequest,
  workspace: Workspace,
  { progress, warn }: DownloadWatcher,
): Promise<string> {
  const { name, hubUrl = HUB_URL, accessToken } = request;
  let [done, total] = [0, 1];
  const report = (): void => progress(done / total);
  const ask = fetchWithinLimit(report, warn);

  /** One request. The hub's library makes two for each file, and both count against the limit. */
  async function* bytesOf(url: string, offset: number, size: number): AsyncGenerator<Uint8Array> {
    const headers = new Headers(offset > 0 ? { Range: `bytes=${offset}-` } : {});
    if (accessToken) headers.set("Authorization", `Bearer ${accessToken}`);
    const response = await ask(url, { headers });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      throw new HubApiError(url, response.status, undefined, `${url} answered ${response.status}`);
    }
    let position = startOf(response, offset, size);
    if (position === undefined) {
      await response.body.cancel();
      throw new TypeError(`${url} answered with other bytes than were asked for`);
    }
    for await (const chunk of response.body) {
      const fresh = chunk.subarray(Math.max(0, offset - position));
      position += chunk.length;
      done += fresh.length;
      report();
      yield fresh;
    }
  }

  async function fetchFile(revision: string, file: ListedFile): Promise<void> {
    const { path, size } = file;
    const url = `${hubUrl}/datasets/${name}/resolve/${revision}/${path.split("/").map(encodeURIComponent).join("/")}`;
    let arrived = await workspace.upload.describe(path);
    done += arrived.size;
    let mismatches = 0;
    const accepts = async (joined: string): Promise<boolean> => {
      if (await hasHash(joined, file, report)) return true;
      done -= size;
      mismatches++;
      return false;
    };
    for (let failures = 0; !arrived.complete; ) {
      const offset = arrived.size;
      try {
        const rest = offset < size ? bytesOf(url, offset, size) : [];
        // Only a file that is joined from several answers is read again.
        const piece = { path, offset, size, ...(offset > 0 && { accepts }) };
        arrived = await workspace.upload.receive(piece, rest);
        if (mismatches > 1) throw new Error(`${path} does not have the hash that the hub lists`);
        if (!arrived.complete) throw new TypeError(`${path} ended after ${arrived.size} bytes`);
      } catch (error) {
        arrived = await workspace.upload.describe(path);
        if (arrived.size > offset) failures = 0;
        const seconds = RETRY_SECONDS[failures++];
        // `fetch` reports every fault of the network as a TypeError.
        const mayPass =
          error instanceof HubApiError ? error.statusCode >= 500 : error instanceof TypeError;
        if (!mayPass || seconds === undefined) throw error;
        await pause(seconds, report);
      }
    }
    report();
  }

  try {
    const listing =
      (await workspace.recall("listing", listingSchema)) ??
      (await list({ ...request, fetch: ask }));
    await workspace.remember("listing", listing);
    total = Math.max(1, sum(listing.files.map(({ size }) => size)));
    const waiting = listing.files.values();
    const failures: unknown[] = [];
    async function fetchWaiting(): Promise<void> {
      for (const file of waiting) {
        if (failures.length > 0) return;
        await fetchFile(listing.revision, file).catch((error: unknown) => failures.push(error));
      }
    }
    await Promise.all(range(FILES_AT_ONCE).map(fetchWaiting));
    if (failures.length > 0) throw failures[0];
    return listing.revision;
  } catch (error) {
    const explained = explain(error, name);
    // Files stay for another import only where that can get further, and never on a full disk.
    const lostAccess = error instanceof HubApiError && error.statusCode !== 404 && done > 0;
    if ((explained instanceof InputError && !lostAccess) || errorCode(error) === "ENOSPC")
      await workspace.upload.remove();
    throw explained;
  }
}

function explain(error: unknown, name: string): Error {
  if (error instanceof InputError) return error;
  if (error instanceof HubApiError && [401, 403, 404].includes(error.statusCode)) {
    return InputError.at(
      name,
      "the hub has no such dataset, or it is private or gated. For those, start the lab with HF_TOKEN set.",
    );
  }
  const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : "";
  const advice = "Import it again within a week, and the download goes on.";
  return new Error(`cannot download ${name}: ${messageOf(error)}${cause}. ${advice}`, {
    cause: error,
  });
}
