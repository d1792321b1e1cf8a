import { appendFile, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hold } from "../../bin/lock.js";
import { type Account, openAccount } from "./account.ts";
import { packFor, repositoryFor } from "./packages.ts";

const installed = ({ folder }: Account, ...path: string[]): string =>
  join(folder, "npm global", "lib", "node_modules", "tandem", ...path);

/** `doctor` makes the package's copy, but installs nothing in it. */
async function copiesAfterDoctor(account: Account): Promise<string[]> {
  const { status, stdout } = await account.start("tandem", "doctor").ended;
  expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining("are missing") });
  return readdir(join(account.cache, "versions"));
}

test("the tarball holds the source and the lock file, and no build, test or dependency", async () => {
  const account = await openAccount("user");
  const paths = (await account.run("tar", "-tf", await packFor(account))).split("\n");
  expect(paths).toContain("package/apps/web/package.json");
  expect(paths).toContain("package/dist/stowed-package-lock.json");
  expect(paths.filter((path) => /\/\.|node_modules|\.test\.ts$|fixtures/.test(path))).toEqual([]);
});

test("a changed package gets a new copy, and an old one goes once no process runs it", async () => {
  const account = await openAccount("user");
  await account.run("npm", "install", "--global", await packFor(account));
  const [first = ""] = await copiesAfterDoctor(account);
  expect(await copiesAfterDoctor(account)).toEqual([first]);

  const release = hold(join(account.cache, "versions", first, ".turbo", "users"));
  await appendFile(installed(account, "README.md"), "Changed.");
  const both = await copiesAfterDoctor(account);
  expect(both).toHaveLength(2);

  release();
  await appendFile(installed(account, "README.md"), "Changed again.");
  const last = await copiesAfterDoctor(account);
  expect(last).toHaveLength(1);
  expect(both).not.toContain(last[0]);
});

test("a git URL can be installed over an earlier install", async () => {
  const account = await openAccount("user");
  const url = await repositoryFor(account);
  await account.run("npm", "install", "--global", await packFor(account));
  // So that the earlier one cannot pass for it.
  await rm(installed(account, "dist"), { recursive: true });
  await account.run("npm", "install", "--global", url);
  expect(await copiesAfterDoctor(account)).toHaveLength(1);
});

test("a package without its lock file says how to mend that", async () => {
  const account = await openAccount("user");
  await account.run("npm", "install", "--global", await packFor(account));
  await rm(installed(account, "dist"), { recursive: true });
  await expect(account.run("tandem", "start")).rejects.toThrow("without --ignore-scripts");
});
