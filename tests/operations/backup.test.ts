import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { withConnection } from "@tandem/db/maintenance";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readArchive } from "../../apps/cli/src/backup/archive.ts";
import { startScriptedServer } from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import {
  expectIntact,
  expectSignedIn,
  expectSuccess,
  patiently,
} from "../releases/expect-working.ts";
import { mustRun } from "../releases/furnish.ts";
import { bearer, type HomeLab, startHomeLab } from "../releases/home-lab.ts";
import { listReleases } from "../releases/releases.ts";
import { tandem, temporaryFolder } from "../testing/command.ts";
import { startSeaweed } from "../testing/seaweed.ts";

const { backup: seed, facts } = listReleases().at(-1);
const admin = bearer(facts.tokens.admin);
const folder = await temporaryFolder();
const at = (name: string) => join(folder, name);

/** As a hosted database is: its owner is no superuser. */
async function createDatabase(): Promise<string> {
  const url = new URL(process.env.TANDEM_TEST_POSTGRES);
  const name = `hosted_${randomUUID().slice(0, 8)}`;
  await withConnection(url.href, async (session) => {
    await session.query(`create role ${name} login password '${name}'`);
    await session.query(`create database ${name} owner ${name}`);
  });
  return Object.assign(url, { username: name, password: name, pathname: name }).href;
}

/** Every entry but the manifest, which has the time. Rows are sorted. */
async function contentsOf(backup: string): Promise<Record<string, unknown>> {
  const contents = {};
  for await (const { name, content, hash } of readArchive(backup, () => undefined)) {
    if (name.endsWith(".gz")) contents[name] = gunzipSync(content).toString().split("\n").sort();
    else if (name !== "tandem-backup.json") contents[name] = hash;
  }
  return contents;
}

// The tests move one lab from home to home, in order.
describe("backup and restore", { timeout: 600_000 }, () => {
  const first = { TANDEM_HOME: at("first"), AUTH_SECRET: randomUUID() };
  let hosted: NodeJS.ProcessEnv;
  let seaweed: Awaited<ReturnType<typeof startSeaweed>>;
  let server: Awaited<ReturnType<typeof startScriptedServer>>;
  let letServerAnswer: () => void;
  let lab: HomeLab | undefined;
  let run: string;

  beforeAll(async () => {
    const allowed = new Promise<void>((resolve) => {
      letServerAnswer = resolve;
    });
    server = await startScriptedServer(() => allowed.then(() => '{"type": "wait"}'));
    seaweed = await startSeaweed();
    const DATABASE_URL = await createDatabase();
    hosted = { TANDEM_HOME: at("hosted"), DATABASE_URL, ...seaweed.variables };
  });
  afterAll(async () => {
    await lab?.stop();
    await Promise.all([server?.close(), seaweed?.stop()]);
    await rm(folder, { recursive: true });
  });

  test("a lab is backed up in mid-run, to a private file", async () => {
    await mustRun(["restore", seed], first);
    await mkdir(at("first/demonstrations/dépôt"), { recursive: true });
    await writeFile(at("first/demonstrations/dépôt/steps.jsonl"), "recorded");
    lab = await startHomeLab(first);
    const endpoint = { name: "slow", role: "planner", url: server.url, model: "m", key: "sk-kept" };
    await lab.api(admin, "/endpoints", endpoint);
    await lab.api(admin, "/agents", { name: "slow", planner: "slow" });
    const settings = { agent: "slow", dataset: "depot-demonstrations", limit: 3 };
    run = (await lab.api(admin, "/experiments", { recipe: "evaluate", ...settings })).id;
    await expect.poll(() => server.requests, patiently).not.toEqual([]);

    const written = JSON.parse(await mustRun(["backup", at("running.tar"), "--json"], first));
    expect(written).toMatchObject({ file: at("running.tar"), warnings: [] });
    expect((await stat(written.file)).mode & 0o777).toBe(0o600);
    expect(await contentsOf(written.file)).not.toHaveProperty(["home/secrets/database-password"]);
  });

  test("doctor finds that lab in order", async () => {
    const { checks } = JSON.parse(await mustRun(["doctor", "--json"], first));
    const fine = checks.filter(({ status }) => status === "ok").map(({ name }) => name);
    expect(fine).toEqual(
      expect.arrayContaining(["postgresql", "schema", "queue", "blobs", "key", "web", "workers"]),
    );
  });

  test("it works in a new home, with a database of its own and a bucket", async () => {
    await lab.stop();
    await mustRun(["restore", at("running.tar")], hosted);
    expect(await readFile(at("hosted/demonstrations/dépôt/steps.jsonl"), "utf8")).toBe("recorded");
    expect((await stat(at("hosted/secrets/encryption-key"))).mode & 0o777).toBe(0o600);
    expect(await readFile(at("hosted/secrets/session-key"), "utf8")).toBe(first.AUTH_SECRET);
    expect(await readdir(at("hosted/blobs"))).toEqual([]);

    const asked = server.requests.length;
    lab = await startHomeLab(hosted);
    await expectIntact(lab, facts);
    await expectSignedIn(lab, facts);

    await expect.poll(() => server.requests.length, patiently).toBeGreaterThan(asked);
    letServerAnswer();
    await expectSuccess(lab, facts, run);
    expect(server.headers.at(-1).authorization).toBe("Bearer sk-kept");
  });

  test("pruning the running lab frees a deleted run's blobs, and no others", async () => {
    const prune = async (...flags: string[]) =>
      JSON.parse(await mustRun(["prune", "--json", ...flags], hosted));
    await prune("--keep-hours", "0");
    await lab.api(admin, `/experiments/${run}`, undefined, "DELETE");
    const kept = await prune();
    expect(kept.unused.blobs).toBe(0);
    expect(kept.recent.blobs).toBeGreaterThan(0);
    expect(await prune("--keep-hours", "0")).toMatchObject({ unused: kept.recent });
    await expectIntact(lab, facts);
    await lab.stop();
  });

  test.for([
    [
      "backup",
      "without its bucket",
      { S3_ENDPOINT: "", S3_BUCKET: "" },
      "keeps its blobs in s3://",
    ],
    ["backup", "with another key", { TANDEM_ENCRYPTION_KEY: "other" }, "ran with another key"],
    ["backup", "without its database", { DATABASE_URL: "" }, "holds no lab"],
    ["prune", "with another lab's home", { ...first, DATABASE_URL: "" }, "blob store"],
  ])("%s %s is refused", async ([command, , changes, cause]) => {
    const env = { ...hosted, ...changes };
    if (!env.S3_BUCKET) for (const name of Object.keys(seaweed.variables)) delete env[name];
    const file = command === "backup" ? [at("refused.tar")] : [];
    const { status, stderr } = await tandem([command, ...file], { env });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(cause) });
    expect((await readdir(folder)).filter((name) => name.startsWith("refused"))).toEqual([]);
  });

  test("a restore touches no database or bucket that has a lab", async () => {
    const before = await mustRun(["prune", "--dry-run", "--json"], hosted);
    for (const [changes, cause] of [
      [{ S3_PREFIX: "fresh" }, "holds a lab already"],
      [{ DATABASE_URL: await createDatabase() }, "is not empty"],
    ]) {
      const env = { ...hosted, ...changes, TANDEM_HOME: at("intruder") };
      const { status, stderr } = await tandem(["restore", seed], { env });
      expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(cause) });
      expect(existsSync(env.TANDEM_HOME)).toBe(false);
    }
    const after = await mustRun(["prune", "--dry-run", "--json"], hosted);
    expect(JSON.parse(after).used).toEqual(JSON.parse(before).used);
  });

  test("a stopped lab comes back to a private database and a folder, row for row", async () => {
    await mkdir(at("nightly"));
    const { file } = JSON.parse(await mustRun(["backup", at("nightly"), "--json"], hosted));
    const last = { TANDEM_HOME: at("last") };
    await mustRun(["restore", file], last);
    await mustRun(["backup", at("last.tar")], last);
    expect(await contentsOf(at("last.tar"))).toEqual(await contentsOf(file));
    expect(await readdir(at("last/postgres"))).not.toContain("postmaster.pid");
  });
});
