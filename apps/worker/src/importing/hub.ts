import { datasetInfo, downloadFile, HubApiError, listFiles } from "@huggingface/hub";
import { InputError, messageOf, sum } from "@tandem/core/common";
import { innerPathSchema } from "@tandem/core/experiments";
import { isHidden, limits } from "@tandem/datasets";
import { z } from "zod";
import type { Workspace } from "./workspace.ts";

export interface HubRequest {
  /** OWNER/NAME. */
  name: string;
  /** Only this file or folder. */
  entry?: string;
  hubUrl?: string;
  accessToken?: string;
}

/** Kept, so that a resumed download does not mix two versions of a dataset. */
const listingSchema = z.object({
  revision: z.string(),
  files: z.array(z.object({ path: z.string(), size: z.number() })),
});
type Listing = z.infer<typeof listingSchema>;

async function list({ name, entry, ...access }: HubRequest): Promise<Listing> {
  const { sha: revision } = await datasetInfo({ ...access, name, additionalFields: ["sha"] });
  const repo = { type: "dataset", name } as const;
  const files: Listing["files"] = [];
  for await (const { type, path, size } of listFiles({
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
    if (files.push({ path, size }) > limits.entries) {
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
  progress: (fraction: number) => void,
): Promise<string> {
  const { name, hubUrl, accessToken } = request;
  try {
    const listing = (await workspace.recall("listing", listingSchema)) ?? (await list(request));
    await workspace.remember("listing", listing);
    const { revision, files } = listing;
    const total = Math.max(1, sum(files.map(({ size }) => size)));
    let done = 0;

    async function* fetchFrom(path: string, offset: number): AsyncGenerator<Uint8Array> {
      const repo = { type: "dataset", name } as const;
      const file = await downloadFile({ repo, path, revision, hubUrl, accessToken, xet: false });
      if (!file) throw new Error(`${path} is listed, but not served`);
      for await (const chunk of (offset > 0 ? file.slice(offset) : file).stream()) {
        done += chunk.length;
        progress(done / total);
        yield chunk;
      }
    }
    for (const { path, size } of files) {
      const { size: offset, complete } = await workspace.upload.describe(path);
      done += offset;
      if (complete) continue;
      const rest = offset < size ? fetchFrom(path, offset) : [];
      const received = await workspace.upload.receive({ path, offset, size }, rest);
      if (!received.complete) throw new Error(`${path} ended after ${received.size} bytes`);
    }
    return revision;
  } catch (error) {
    throw explain(error, name);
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
  return new Error(`cannot download ${name}: ${messageOf(error)}${cause}`, { cause: error });
}
