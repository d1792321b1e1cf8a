import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { capture } from "../../apps/cli/src/system/processes.ts";
import { checkout } from "../../bin/folders.js";
import type { Account } from "./account.ts";

/** The path of this checkout's tarball, in the account's folder. */
export async function packFor({ folder, own }: Account): Promise<string> {
  const pack = ["pack", "--silent", "--pack-destination", folder];
  const name = await capture(["npm", ...pack], { cwd: checkout });
  await own();
  return join(folder, name);
}

/** The URL of a new repository that holds this checkout as it is, committed or not. */
export async function repositoryFor({ folder, own, run }: Account): Promise<string> {
  const repository = join(folder, "the repository");
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const path of (await capture(["git", ...list], { cwd: checkout })).split("\0")) {
    if (path && existsSync(join(checkout, path))) {
      await cp(join(checkout, path), join(repository, path));
    }
  }
  await own();
  const git = ["-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.com"];
  await run("git", ...git, "init", "--quiet");
  await run("git", ...git, "add", "--all");
  await run("git", ...git, "commit", "--quiet", "--message=Tandem");
  return `git+${pathToFileURL(repository)}`;
}
