import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { tandem, temporaryFolder } from "../testing/command.ts";

let folder: string;
beforeAll(async () => {
  folder = await temporaryFolder();
  await writeFile(join(folder, "fine.yaml"), "recipe: explore");
});
afterAll(() => rm(folder, { recursive: true }));

test.each([
  [["strat"], {}, "Did you mean start?"],
  [["start", "--port", "http"], {}, "A port is a whole number"],
  [["start"], { TANDEM_PUBLIC_URL: "lab:3000" }, "TANDEM_PUBLIC_URL: must be an address"],
  [["start"], { TANDEM_HOME: "fine.yaml" }, "TANDEM_HOME: cannot use"],
  [["token", "create", " "], {}, "NAME: must not be empty"],
  [["run", "absent.yaml"], {}, "absent.yaml: no such file"],
  [["run", "fine.yaml"], { TANDEM_URL: "http://lab.invalid" }, "TANDEM_TOKEN: is needed"],
])("%j with %j is wrong usage", async (parameters, variables, message) => {
  const env = { TANDEM_HOME: "home", ...variables };
  const { status, stdout, stderr } = await tandem(parameters, { cwd: folder, env });
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
});

test("commands that race on a new home share one cluster, and the last stops it", async () => {
  const env = { TANDEM_HOME: join(folder, "raced") };
  const outcomes = await Promise.all(
    ["a", "b", "c"].map((name) => tandem(["token", "create", name], { env })),
  );
  expect(outcomes).toMatchObject([{ status: 0 }, { status: 0 }, { status: 0 }]);
  expect(new Set(outcomes.map(({ stdout }) => stdout)).size).toBe(3);
  expect(await readdir(join(env.TANDEM_HOME, "postgres"))).not.toContain("postmaster.pid");
});

test("a missing program that cannot be installed is answered with the command to run", async () => {
  // No installer is on this PATH, and the home asks for a version that no machine has.
  const home = join(folder, "future");
  await tandem(["token", "create", "a"], { env: { TANDEM_HOME: home } });
  await writeFile(join(home, "postgres", "PG_VERSION"), "99\n");
  const env = { TANDEM_HOME: home, PATH: folder, TANDEM_POSTGRES: "" };
  const { status, stderr } = await tandem(["token", "create", "a"], { env });
  expect(status).toBe(1);
  expect(stderr).toMatch(/PostgreSQL 99 is missing.*Run this.*\n.* install postgresql.99/);
});

test.runIf(process.getuid?.() === 0)("root is told which folder shuts PostgreSQL out", async () => {
  const closed = join(folder, "closed");
  await mkdir(closed, { mode: 0o700 });
  const env = { TANDEM_HOME: join(closed, "deep", "home") };
  const { status, stderr } = await tandem(["token", "create", "a"], { env });
  expect(status).toBe(2);
  expect(stderr).toContain(`cannot enter ${closed}.`);
});
