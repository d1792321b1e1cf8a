import { randomUUID } from "node:crypto";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { announceWorker, openStore } from "@tandem/db";
import { readStoreSettings } from "@tandem/db/settings";
import { createTestStore } from "@tandem/db/testing";
import { joinLab, leadLab } from "@tandem/db/workers";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { startRedis } from "../testing/redis.ts";
import { startSeaweed } from "../testing/seaweed.ts";

const VERSION = "1.0.0";
const [seaweed, redis] = await Promise.all([startSeaweed(), startRedis()]);
afterAll(() => Promise.all([seaweed.stop(), redis.stop()]));

const shared = () => ({
  ...seaweed.variables,
  S3_PREFIX: randomUUID(),
  REDIS_URL: redis.url,
  TANDEM_ENCRYPTION_KEY: "the lab's key",
});

async function newDatabase() {
  const database = await createTestStore();
  onTestFinished(() => database.close());
  return database;
}

async function newHome() {
  const home = await mkdtemp(join(tmpdir(), "tandem-machine-"));
  onTestFinished(() => rm(home, { recursive: true }));
  return home;
}

function open({ databaseUrl, home }, variables = {}) {
  const store = openStore({ databaseUrl, home, ...readStoreSettings(variables) });
  onTestFinished(() => store.close());
  return store;
}

async function lead(lab, variables, version = VERSION) {
  const warnings = [];
  const stop = await leadLab(open(lab, variables), { version, warn: (w) => warnings.push(w) });
  onTestFinished(stop);
  return { stop, warnings };
}

async function joinFromAfar({ databaseUrl }, variables, version = VERSION) {
  return joinLab(open({ databaseUrl, home: await newHome() }, variables), version);
}

describe("a worker", () => {
  it("joins in the lab's home with no settings", async () => {
    const lab = await newDatabase();
    await lead(lab);
    await expect(joinLab(open(lab), VERSION)).resolves.toBeUndefined();
  });

  it("joins from another home, by other addresses, after Redis was emptied", async () => {
    const [lab, variables] = [await newDatabase(), shared()];
    await lead(lab, variables);
    await redis.flush();
    const byName = (url) => url.replace("127.0.0.1", "localhost");
    const own = { REDIS_URL: byName(redis.url), S3_ENDPOINT: byName(variables.S3_ENDPOINT) };
    await expect(joinFromAfar(lab, { ...variables, ...own })).resolves.toBeUndefined();
  });

  it("is told all that differs at once", async () => {
    const lab = await newDatabase();
    await lead(lab, shared());
    const { problems, message } = await joinFromAfar(lab, {}, "2.0.0").catch((error) => error);
    expect(problems).toEqual([
      { field: "version", message: expect.stringContaining("runs Tandem 1.0.0") },
      { field: "TANDEM_ENCRYPTION_KEY", message: expect.stringContaining("is missing") },
      { field: "blob store", message: expect.stringContaining("keeps its blobs in s3://tandem/") },
      { field: "REDIS_URL", message: expect.stringContaining("is missing") },
    ]);
    expect(message).not.toContain(new URL(redis.url).password);
  });

  it.each([
    [{ TANDEM_ENCRYPTION_KEY: "another" }, /^TANDEM_ENCRYPTION_KEY: .* not the lab's/],
    [{ S3_PREFIX: "elsewhere" }, /^blob store: .*elsewhere.* is not that place/],
    [{ S3_SECRET_ACCESS_KEY: "wrong" }, /^blob store: .*Check S3_SECRET_ACCESS_KEY/],
    [{ REDIS_URL: redis.url.replace(/:[^:]*@/, ":wrong@") }, /^REDIS_URL: .*WRONGPASS/],
    [{ REDIS_URL: `${redis.url}/99` }, /^REDIS_URL: .*out of range/],
    [{ REDIS_URL: `${redis.url}/1` }, /^REDIS_URL: the lab did not see/],
  ])("is refused for a wrong setting (%#)", async (wrong, message) => {
    const [lab, variables] = [await newDatabase(), shared()];
    await lead(lab, variables);
    await expect(joinFromAfar(lab, { ...variables, ...wrong })).rejects.toThrow(message);
  });

  it("is refused in a copy of the lab's home, and with a Redis that the lab lacks", async () => {
    const [lab, home] = [await newDatabase(), await newHome()];
    await lead(lab);
    await cp(lab.home, home, { recursive: true });
    await expect(joinLab(open({ ...lab, home }), VERSION)).rejects.toThrow("only a copy");
    await expect(joinLab(open(lab, { REDIS_URL: redis.url }), VERSION)).rejects.toThrow(
      "queue is in PostgreSQL",
    );
  });

  it("is refused by a database that holds no lab", async () => {
    const databaseUrl = process.env.TANDEM_TEST_POSTGRES;
    for (const database of [await newDatabase(), { databaseUrl }]) {
      await expect(joinFromAfar(database)).rejects.toThrow("no lab has run on this database");
    }
    await expect(
      joinFromAfar({ databaseUrl: new URL("absent", databaseUrl).href }),
    ).rejects.toThrow('database "absent" does not exist');
  });
});

describe("a lab", () => {
  it("makes its bucket, and then starts with no other", async () => {
    const [lab, variables] = [await newDatabase(), { ...shared(), S3_BUCKET: "made" }];
    await lead(lab, variables);
    await expect(lead(lab)).rejects.toThrow("keeps its blobs in s3://made/");
    await expect(lead(await newDatabase(), variables)).rejects.toThrow("blobs of another lab");
  });

  it("follows its blobs when they are copied to a bucket", async () => {
    const [lab, variables] = [await newDatabase(), shared()];
    (await lead(lab)).stop();
    const hash = await lab.blobs.put(Buffer.from("kept"));
    const moved = open(lab, variables);
    for await (const { name } of lab.objects.list("")) {
      await moved.objects.write(name, await lab.objects.read(name));
    }
    await lead(lab, variables);
    await joinFromAfar(lab, variables);
    expect(String(await moved.blobs.get(hash))).toBe("kept");
  });

  it("does not make a new key when the one that it was given is forgotten", async () => {
    const lab = await newDatabase();
    await lead(lab, { TANDEM_ENCRYPTION_KEY: "given" });
    await expect(lead(lab)).rejects.toThrow("TANDEM_ENCRYPTION_KEY: is missing");
    expect(lab.vault.hasKey()).toBe(false);
  });

  it("changes its key with a warning, and nothing under running workers", async () => {
    const lab = await newDatabase();
    expect((await lead(lab)).warnings).toEqual([]);
    const rekeyed = { TANDEM_ENCRYPTION_KEY: "new" };
    expect((await lead(lab, rekeyed)).warnings).toEqual([expect.stringContaining("key is not")]);

    await announceWorker(lab.db, { id: randomUUID(), host: "far", runners: 1, gpus: [] });
    await lead(lab, rekeyed);
    await expect(lead(lab, { ...rekeyed, REDIS_URL: redis.url })).rejects.toThrow(
      "REDIS_URL: is not what the workers on far are running with",
    );
  });
});
