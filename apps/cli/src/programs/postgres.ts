import { existsSync } from "node:fs";
import { readdir, realpath } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { InputError } from "@tandem/core/common";
import which from "which";
import { cacheFolder } from "../../../../bin/folders.js";
import type { Owner } from "../cluster/owner.ts";
import { probe } from "../system/processes.ts";
import { apt, ensureProgram, installerOf, isOnPath } from "./install.ts";

export const OLDEST_VERSION = 15;
const INSTALLED_VERSION = 17;

/** Folders that hold one installation for each version, none of them on the PATH. */
const SHELVES = ["/usr/lib/postgresql", "/usr", "/opt/homebrew/opt", "/usr/local/opt"];

interface PostgresNeed {
  /** Who must be able to run it. */
  owner: Owner;
  /** The major version that wrote the data, which no other can read. */
  version?: number;
  signal?: AbortSignal;
}

function nameOf(version?: number): string {
  return version ? `PostgreSQL ${version}` : `PostgreSQL ${OLDEST_VERSION} or newer`;
}

function aptPackageOf(version?: number): string {
  return version ? `postgresql-${version}` : "postgresql";
}

/** The folder that holds `postgres` and `initdb`. */
export async function findPostgres({ owner, version }: PostgresNeed): Promise<string | undefined> {
  const { TANDEM_POSTGRES } = process.env;
  if (!TANDEM_POSTGRES) return firstFit(await candidateFolders(), owner, version);
  const chosen = await firstFit([resolve(TANDEM_POSTGRES)], owner, version);
  if (chosen) return chosen;
  const advice = "Name the folder that holds postgres and initdb, or unset it.";
  throw InputError.at("TANDEM_POSTGRES", `${nameOf(version)} does not run from there. ${advice}`);
}

/** As `findPostgres`, but installs it if need be. */
export function ensurePostgres(need: PostgresNeed): Promise<string> {
  const { version, signal } = need;
  const wanted = version ?? INSTALLED_VERSION;
  const prefix = join(cacheFolder(), `postgresql-${wanted}`);
  const fromConda = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
  return ensureProgram(
    {
      name: nameOf(version),
      find: () => findPostgres(need),
      installers: [
        ...["micromamba", "conda"].map((tool) =>
          installerOf(tool, [tool, "create", ...fromConda, "-p", prefix, `postgresql=${wanted}`]),
        ),
        apt(aptPackageOf(version)),
        installerOf("Homebrew", ["brew", "install", `postgresql@${wanted}`]),
      ],
      advice: () => postgresAdvice(version),
    },
    signal,
  );
}

export async function postgresAdvice(version?: number): Promise<string> {
  const command = await manualCommand(aptPackageOf(version), version ?? INSTALLED_VERSION);
  return `Run this and try again, or set DATABASE_URL to a database of your own:\n  ${command}`;
}

async function manualCommand(aptPackage: string, version: number): Promise<string> {
  if (process.platform === "darwin") return `brew install postgresql@${version}`;
  if (await isOnPath("dnf")) return "sudo dnf install postgresql-server";
  if (await isOnPath("pacman")) return "sudo pacman -S postgresql";
  return `sudo apt-get install ${aptPackage}`;
}

async function firstFit(
  folders: string[],
  owner: Owner,
  version?: number,
): Promise<string | undefined> {
  for (const folder of folders) {
    if (!existsSync(join(folder, "initdb"))) continue;
    const banner = await probe([join(folder, "postgres"), "--version"], { ...owner, cwd: "/" });
    const found = Number(banner?.match(/\) (\d+)/)?.[1]);
    if (version ? found === version : found >= OLDEST_VERSION) return folder;
  }
  return undefined;
}

async function candidateFolders(): Promise<string[]> {
  const onPath = (await which("postgres", { all: true, nothrow: true })) ?? [];
  const folders = await Promise.all(onPath.map(async (path) => dirname(await realpath(path))));
  for (const shelf of [...SHELVES, cacheFolder()].filter(existsSync)) {
    const names = (await readdir(shelf)).filter((name) => /^(\d+$|postgresql|pgsql)/.test(name));
    folders.push(
      ...names
        .sort()
        .reverse()
        .map((name) => join(shelf, name, "bin")),
    );
  }
  return folders;
}
