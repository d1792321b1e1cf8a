import { randomUUID } from "node:crypto";
import { InputError } from "@tandem/core/common";
import {
  type ImportSettings,
  isFinished,
  type OutputOf,
  operations,
} from "@tandem/core/experiments";
import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { absent } from "../../files.ts";
import type { Author } from "../../schema/columns.ts";
import { experiments } from "../../schema/experiments.ts";
import type { Database, Store } from "../../store.ts";
import { type Experiment, isUnfinished } from "../runs/experiments.ts";
import { freeNameFor, submitSystemRun } from "../runs/submission.ts";
import { listStagesOfOperation } from "../scheduling/stages.ts";

export interface ImportRequest extends Omit<ImportSettings, "workspace"> {
  /** Either this or `defaultName`. */
  name?: string;
}

const ABANDONED_MS = 7 * 24 * 3_600_000;

/** Other recipes' settings may hold a NUL, which PostgreSQL refuses to look into. */
const importSetting = (name: keyof ImportSettings): SQL<string | null> =>
  sql`case when ${experiments.recipe} = 'import' then ${experiments.settings} ->> ${name} end`;

/** Queues an import. It takes its upload over, so the files can no longer change. */
export async function submitImport(
  store: Store,
  { name, ...settings }: ImportRequest,
  author: Author,
): Promise<Experiment> {
  const wanted = name ?? settings.defaultName;
  if (wanted === undefined)
    throw InputError.at("name", "is needed, unless `defaultName` is given.");
  const workspace = randomUUID();
  let { entry } = settings;
  if (settings.upload !== undefined) {
    const upload = store.uploads.open(settings.upload);
    const paths = await upload.wholePaths();
    const [only, another] = new Set(paths.map((path) => path.split("/")[0]));
    entry ??= another === undefined ? only : undefined;
    if (entry && !paths.some((path) => `${path}/`.startsWith(`${entry}/`))) {
      throw InputError.at("entry", `the upload holds no file or folder ${entry}.`);
    }
    await upload.moveTo(store.workspaces.open(workspace));
  } else await takeOverDownload(store, settings, workspace);
  const defaultName = name === undefined ? wanted : undefined;
  const run = {
    name: wanted,
    recipe: "import",
    settings: { ...settings, defaultName, entry, workspace },
  };
  return submitSystemRun(
    store,
    { ...run, systemRecipe: "import", name: name ?? freeNameFor(run) },
    author,
  );
}

type WorkspaceOwner = Pick<Experiment, "id" | "status"> & Record<"hub" | "entry", string | null>;

/** Whether an import failed before its download ended, so that its files serve the next one. */
async function isBrokenDownload(
  db: Database,
  { id, status, hub }: WorkspaceOwner,
): Promise<boolean> {
  if (status !== "failed" || hub === null) return false;
  return (await listStagesOfOperation(db, id, "importDataset")).length === 0;
}

async function listWorkspaces({
  db,
  workspaces,
}: Store): Promise<{ name: string; idleMs: number; owner?: WorkspaceOwner }[]> {
  const folders = await workspaces.list();
  if (folders.length === 0) return [];
  const owners = await db
    .select({
      id: experiments.id,
      status: experiments.status,
      workspace: importSetting("workspace"),
      hub: importSetting("hub"),
      entry: importSetting("entry"),
    })
    .from(experiments)
    .where(
      inArray(
        importSetting("workspace"),
        folders.map(({ name }) => name),
      ),
    );
  return folders.map((folder) => ({
    ...folder,
    owner: owners.find(({ workspace }) => workspace === folder.name),
  }));
}

async function takeOverDownload(
  store: Store,
  { hub, entry }: Pick<ImportRequest, "hub" | "entry">,
  workspace: string,
): Promise<void> {
  for (const { name, owner } of await listWorkspaces(store)) {
    const isSame = owner && owner.hub === hub && (owner.entry ?? undefined) === entry;
    if (!isSame || !(await isBrokenDownload(store.db, owner))) continue;
    // Another import may have been quicker.
    return store.workspaces.open(name).moveTo(store.workspaces.open(workspace)).catch(absent);
  }
}

/** The id of the unfinished import that took an upload over. */
export async function findImportOfUpload(db: Database, upload: string): Promise<string | null> {
  const [row] = await db
    .select({ id: experiments.id })
    .from(experiments)
    .where(and(isUnfinished, eq(importSetting("upload"), upload)));
  return row?.id ?? null;
}

export async function findImported(
  db: Database,
  { id, status }: Pick<Experiment, "id" | "status">,
): Promise<OutputOf<"importDataset"> | null> {
  if (status !== "succeeded") return null;
  const [stage] = await listStagesOfOperation(db, id, "importDataset");
  return operations.importDataset.output.parse(stage?.output);
}

/** Removes the files of imports that have ended, and uploads and downloads that nobody came back to. */
export async function sweepImports(store: Store): Promise<void> {
  const { db, uploads, workspaces } = store;
  for (const { name, idleMs } of await uploads.list()) {
    if (idleMs > ABANDONED_MS) await uploads.open(name).remove();
  }
  for (const { name, idleMs, owner } of await listWorkspaces(store)) {
    // A folder is made a moment before its import is.
    const isUnclaimed = !owner || (await isBrokenDownload(db, owner));
    if (isUnclaimed ? idleMs > ABANDONED_MS : isFinished(owner.status)) {
      await workspaces.open(name).remove();
    }
  }
}
