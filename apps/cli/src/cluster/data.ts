import { chown, mkdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "@tandem/core/common";
import { readIfPresent } from "@tandem/db/files";
import { isRoot } from "../../../../bin/folders.js";
import { ensurePostgres } from "../programs/postgres.ts";
import { capture } from "../system/processes.ts";
import { Failure } from "../system/terminal.ts";
import { chooseOwner, type Owner, refuseUnreachable } from "./owner.ts";

export const DATABASE_USER = "tandem";

export interface ClusterOptions {
  home: string;
  /** Skips every flush to disk, for data that nobody will miss. */
  disposable?: boolean;
  signal?: AbortSignal;
}

/** A data folder, and what can serve it. */
export interface ClusterData {
  folder: string;
  programs: string;
  owner: Owner;
}

/** Opens the home's data folder, which is created on first use. */
export async function prepareData(options: ClusterOptions, password: string): Promise<ClusterData> {
  const { home, signal } = options;
  const folder = join(home, "postgres");
  const written = await readIfPresent(join(folder, "PG_VERSION"));
  const version = written === undefined ? undefined : Number(written);
  const owner = version && isRoot ? await ownerOf(folder) : await chooseOwner();
  await refuseUnreachable(home, owner);

  const data = { folder, owner, programs: await ensurePostgres({ owner, version, signal }) };
  if (!version) await createData(data, password, options);
  return data;
}

async function ownerOf(folder: string): Promise<Owner> {
  const { uid, gid } = await stat(folder);
  if (uid !== 0) return { uid, gid };
  throw new Failure(`PostgreSQL cannot use root's files. Run: chown -R nobody "${folder}"`);
}

/** Works in a draft folder, so that an interrupted first start leaves no half-made cluster. */
async function createData(
  { folder, programs, owner }: ClusterData,
  password: string,
  { disposable }: ClusterOptions,
): Promise<void> {
  const draft = `${folder}.draft`;
  const passwordFile = join(draft, "password");
  await rm(draft, { recursive: true, force: true, maxRetries: 5 });
  await mkdir(draft, { mode: 0o700 });
  try {
    await writeFile(passwordFile, password, { mode: 0o600 });
    if (owner) for (const path of [passwordFile, draft]) await chown(path, owner.uid, owner.gid);
    await capture(
      [
        join(programs, "initdb"),
        ...["--pgdata=data", "--pwfile=password", `--username=${DATABASE_USER}`],
        ...["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"],
        ...(disposable ? ["--no-sync"] : []),
      ],
      { ...owner, cwd: draft, env: postgresEnvironment() },
    );
    await rename(join(draft, "data"), folder);
  } catch (error) {
    throw new Failure(`Could not create the database in ${folder}: ${messageOf(error)}`);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/** The user's own PG* and locale variables must not steer the private cluster. */
export function postgresEnvironment(): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, LC_ALL: "C" };
}
