import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "@tandem/core/common";
import { readIfPresent } from "@tandem/db/files";
import { z } from "zod";
import { checkout } from "../../../../bin/folders.js";
import { withLock } from "../../../../bin/lock.js";
import { type Command, capture, runQuietly } from "../system/processes.ts";
import { Failure, say } from "../system/terminal.ts";

export const webFolder = join(checkout, "apps", "web");

/** Holds the hash of the sources that the build was made from. Next deletes it when it builds. */
const stamp = join(webFolder, ".next", "tandem-sources");
const turbo = join(checkout, "node_modules", "turbo", "bin", "turbo");
const build: Command = [process.execPath, turbo, "run", "build", "--filter=@tandem/web"];

const planSchema = z.object({ tasks: z.array(z.object({ hash: z.string() })) });

async function hashOfSources(signal?: AbortSignal): Promise<string> {
  const plan = await capture([...build, "--dry-run=json"], { cwd: checkout, signal });
  const { tasks } = planSchema.parse(JSON.parse(plan));
  return tasks.map(({ hash }) => hash).join();
}

export async function isWebBuilt(): Promise<boolean> {
  return (await readIfPresent(stamp)) === (await hashOfSources());
}

/** Leaves a current build untouched, since other labs may be serving it. */
export async function ensureWebBuild(signal?: AbortSignal): Promise<void> {
  const onWait = (): void => say("Waiting for another Tandem command to build the web app…");
  const sources = await hashOfSources(signal);
  const isCurrent = async (): Promise<boolean> => (await readIfPresent(stamp)) === sources;
  if (await isCurrent()) return;

  async function rebuild(): Promise<void> {
    if (await isCurrent()) return;
    say("Building the web app, which can take a minute…");
    const env = { ...process.env, NODE_ENV: "production" };
    await runQuietly([...build, "--output-logs=errors-only"], { cwd: checkout, env, signal }).catch(
      (cause: unknown) => {
        throw new Failure(`The web app did not build. ${messageOf(cause)}`, { cause });
      },
    );
    await writeFile(stamp, sources);
  }
  await withLock(join(checkout, ".turbo", "build.lock"), rebuild, { signal, onWait });
}
