import { existsSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { nameSchema, parseSettings } from "@tandem/core/common";
import { hubNameSchema, innerPathSchema } from "@tandem/core/experiments";
import { formatNames, openPath, type TreeFile } from "@tandem/datasets";
import { z } from "zod";
import { withLab } from "../client/connect.ts";
import { follow, requireSuccess, runSchema } from "../client/follow.ts";
import { startRun } from "../client/notice.ts";
import type { RestClient } from "../client/rest-client.ts";
import { importOfUpload, type LocalFile, localFile, upload, uploadIdOf } from "../client/upload.ts";
import { watchInterruption } from "../system/interruption.ts";
import { print, say } from "../system/terminal.ts";
import { checkDataset, sizeOf } from "./inspect.ts";

interface ImportOptions {
  name?: string;
  format?: string;
  json?: boolean;
}

const requestSchema = z.object({
  name: nameSchema.optional(),
  defaultName: nameSchema.optional(),
  format: z.enum(formatNames).optional(),
  hub: hubNameSchema.optional(),
  entry: innerPathSchema.optional(),
});
type ImportRequest = z.infer<typeof requestSchema>;

const importSchema = runSchema.extend({
  dataset: z.string().nullable(),
  format: z.string().nullable(),
  warnings: z.array(z.string()),
});
const datasetSchema = z.object({
  episodes: z.number(),
  steps: z.number(),
  protocol: z.string(),
  splits: z.array(z.object({ name: z.string() })),
});

const DATA_EXTENSION = /(\.(json|jsonl|ndjson|parquet|tfrecords?|zip|gz))+$/i;

/** A bare OWNER/NAME means the hub only where it cannot be a mistyped path. */
function onHub(source: string): { hub: string; entry?: string } | undefined {
  const isBareName =
    hubNameSchema.safeParse(source).success &&
    !DATA_EXTENSION.test(source) &&
    !existsSync(dirname(source));
  if (!isBareName && !source.startsWith("hf:")) return undefined;
  const names = source.replace(/^hf:|\/+$/g, "").split("/");
  return { hub: names.slice(0, 2).join("/"), entry: names.slice(2).join("/") || undefined };
}

/** Reads all of it here first. That refuses bad input early, and finds its screenshots and lists. */
async function filesOf(path: string, format: string | undefined): Promise<LocalFile[]> {
  const used = new Map<string, TreeFile>();
  await checkDataset(path, { format, onFile: (file) => used.set(file.path, file) });
  const name = basename(resolve(path));
  const isFolder = statSync(path).isDirectory();
  const { tree, file: single } = await openPath(path);
  await tree.close();
  const isArchive = !isFolder && !single;
  if (isArchive) return [await localFile(name, resolve(path))];

  const files: LocalFile[] = [];
  for (const file of used.values()) {
    const within = isFolder ? `${name}/${file.path}` : file.path;
    files.push(await localFile(within, resolve(await file.pathOnDisk())));
  }
  return files;
}

async function startImport(
  client: RestClient,
  request: ImportRequest,
  files: readonly LocalFile[] | undefined,
): Promise<string> {
  if (!files) return startRun(client, "/imports", request);
  const id = uploadIdOf(files, request);
  const unfinished = await importOfUpload(client, id);
  if (unfinished) return unfinished;
  await upload(client, id, files);
  return startRun(client, "/imports", { ...request, upload: id });
}

export async function importDataset(source: string, options: ImportOptions): Promise<void> {
  const remote = onHub(source);
  const origin = remote ?? { entry: basename(resolve(source)) };
  const ownName = basename(remote?.hub ?? resolve(source)).replace(DATA_EXTENSION, "");
  const naming = options.name === undefined ? { defaultName: ownName } : { name: options.name };
  const request = parseSettings(requestSchema, { ...naming, format: options.format, ...origin });
  const files = remote ? undefined : await filesOf(source, request.format);

  const { run, stored } = await withLab(watchInterruption(), async (client) => {
    const id = await startImport(client, request, files);
    const from = remote ? ` ${remote.hub} from Hugging Face` : "";
    say(`Importing${from}: ${(await client.locate()).publicUrl}/experiments/${id}`);
    const run = await follow(client, `/imports/${id}`, importSchema);
    const path = `/datasets/${run.dataset}`;
    return { run, stored: run.dataset ? await client.get(path, datasetSchema) : undefined };
  });

  const { id, status, dataset, format, warnings } = run;
  const splits = stored?.splits.map((split) => split.name);
  const outcome = { id, status, name: run.name, dataset, format, ...stored, splits, warnings };
  if (options.json) print(JSON.stringify(outcome));
  requireSuccess(run);
  if (options.json || !stored) return;
  print(`Imported ${run.name} (${format}): ${sizeOf(stored)}`);
  print(`Id: ${dataset}\nSplits: ${splits?.join(", ")}\nProtocol: ${stored.protocol}`);
  for (const warning of warnings) print(`Warning: ${warning}`);
}
