import { randomBytes, randomUUID } from "node:crypto";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { range } from "@tandem/core/common";
import { MissingBlobError, openStore, sha256 } from "@tandem/db";
import { pruneBlobs, withConnection } from "@tandem/db/maintenance";
import { readStoreSettings } from "@tandem/db/settings";
import { createTestStore } from "@tandem/db/testing";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { CheckpointCopies } from "../../apps/worker/src/models/checkpoint-copies.ts";
import { startRedis } from "../testing/redis.ts";
import { startSeaweed } from "../testing/seaweed.ts";

const [seaweed, redis, database] = await Promise.all([
  startSeaweed(),
  startRedis(),
  createTestStore(),
]);
afterAll(() => Promise.all([seaweed.stop(), redis.stop(), database.close()]));

async function open(variables, { databaseUrl } = database) {
  const home = await mkdtemp(join(tmpdir(), "tandem-store-"));
  const store = openStore({ databaseUrl, home, ...readStoreSettings(variables) });
  onTestFinished(() => store.close().then(() => rm(home, { recursive: true })));
  return { ...store, home };
}
const inBucket = (more = {}) => ({ ...seaweed.variables, S3_PREFIX: randomUUID(), ...more });
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

async function listed(source) {
  const all = [];
  for await (const item of source.list("")) all.push(item);
  return all;
}

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

describe.each([
  ["a folder", () => ({})],
  ["a bucket", inBucket],
])("blobs in %s", (_, variables) => {
  it.each([0, 1, 9 * 2 ** 20])("come back whole at %i bytes", async (size) => {
    const { blobs } = await open(variables());
    const content = randomBytes(size);
    expect(await blobs.put(content)).toBe(sha256(content));
    expect(content.equals(await blobs.get(sha256(content)))).toBe(true);
  });

  it("are listed without the other files, and deleted", async () => {
    const { blobs, objects } = await open(variables());
    expect(await listed(blobs)).toEqual([]);
    const hash = await blobs.put(Buffer.from("one"));
    await objects.write("lab-id", Buffer.from("id"));
    await objects.write(`${hash.slice(0, 2)}/${hash}.1.draft`, Buffer.from("on"));
    expect(await listed(blobs)).toEqual([{ hash, bytes: 3, writtenAt: expect.any(Date) }]);

    for (const _ of ["first", "again"]) await blobs.delete(hash);
    await expect(blobs.get(hash)).rejects.toThrow(MissingBlobError);
    await expect(blobs.get(hash)).rejects.toThrow(objects.place);
  });

  /** An old, unused blob, and a second store on the same place, as another process would have. */
  async function withUnusedBlob() {
    const place = variables();
    const pruner = await open(place);
    const writer = openStore({ ...database, home: pruner.home, ...readStoreSettings(place) });
    onTestFinished(() => writer.close());
    const content = randomBytes(64);
    const [hash, other] = [await writer.blobs.put(content), await writer.blobs.put(randomBytes(8))];
    // A bucket's times are whole seconds.
    await sleep(1_100);
    const prune = () =>
      withConnection(database.databaseUrl, (session) =>
        pruneBlobs(session, pruner, { keepHours: 0 }),
      );
    return { pruner, writer, content, hash, other, prune };
  }

  /** Runs `step` in place of the deletion of one blob, which comes after the look at its age. */
  function atDeletionOf(hash: string, { objects }, step) {
    const remove = objects.delete.bind(objects);
    objects.delete = (name) =>
      name === `${hash.slice(0, 2)}/${hash}` ? step(() => remove(name)) : remove(name);
  }

  it("outlive a pruning that deletes them just after they were stored again", async () => {
    const { pruner, writer, content, hash, other, prune } = await withUnusedBlob();
    let meanwhile: Uint8Array | undefined;
    atDeletionOf(hash, pruner, async (remove) => {
      await writer.blobs.put(content);
      await remove();
      meanwhile = await writer.blobs.get(hash);
    });
    expect(await prune()).toMatchObject({ unused: { blobs: 1 }, recent: { blobs: 1 } });
    expect(meanwhile).toEqual(content);
    await expect(writer.blobs.get(other)).rejects.toThrow(MissingBlobError);
    const names = (await listed(writer.objects)).map(({ name }) => name);
    expect(names.sort()).toEqual([`${hash.slice(0, 2)}/${hash}`, "pruning/state"]);
  });

  it("outlive a pruning that dies at that moment, and the next one tidies up", async () => {
    const { pruner, writer, content, hash, prune } = await withUnusedBlob();
    atDeletionOf(hash, pruner, async (remove) => {
      await writer.blobs.put(content);
      await remove();
      throw new Error("killed");
    });
    await expect(prune()).rejects.toThrow("killed");
    expect(await writer.blobs.get(hash)).toEqual(content);
    expect((await listed(writer.blobs)).map((blob) => blob.hash)).toContain(hash);

    await withConnection(database.databaseUrl, (session) =>
      pruneBlobs(session, writer, { keepHours: 1 }),
    );
    expect(await writer.objects.read(`${hash.slice(0, 2)}/${hash}`)).toEqual(content);
    // The first write after a pruning learns that it has ended.
    await writer.blobs.put(randomBytes(8));
    const write = vi.spyOn(writer.objects, "write");
    await writer.blobs.put(randomBytes(8));
    expect(write).toHaveBeenCalledTimes(1);
  });

  it("are written again by a writer that stalled while a whole pruning passed", async () => {
    const { pruner, writer, content, hash, prune } = await withUnusedBlob();
    const [written, pruned] = [gate(), gate()];
    const write = writer.objects.write.bind(writer.objects);
    vi.spyOn(writer.objects, "write").mockImplementationOnce(async (...request) => {
      await write(...request);
      written.open();
      await pruned.opened;
    });
    let putting: Promise<string> | undefined;
    atDeletionOf(hash, pruner, async (remove) => {
      putting = writer.blobs.put(content);
      await written.opened;
      await remove();
    });
    await prune();
    pruned.open();
    expect(await putting).toBe(hash);
    expect(await writer.blobs.get(hash)).toEqual(content);
  });

  it("are spared by a deletion if they were put again", async () => {
    const { pruner, writer, content, hash, other } = await withUnusedBlob();
    const cutOff = new Date();
    await sleep(50);
    await writer.blobs.put(content);
    const deleted = await pruner.blobs.deleteOlder(Readable.from([[hash, other]]), cutOff);
    expect([...deleted]).toEqual([other]);
    expect((await listed(writer.blobs)).map((blob) => blob.hash)).toEqual([hash]);
  });
});

describe("a bucket", () => {
  it("is listed past its first page", async () => {
    const { blobs } = await open(inBucket());
    const { objects } = await open(inBucket());
    await blobs.put(Buffer.from("under another prefix"));
    for (const lot of range(21)) {
      await Promise.all(range(50).map((one) => objects.write(`${lot}-${one}`, Buffer.alloc(0))));
    }
    expect(new Set((await listed(objects)).map(({ name }) => name)).size).toBe(1050);
  });

  it.each([
    [{ S3_SECRET_ACCESS_KEY: "not-the-secret" }, "Check S3_SECRET_ACCESS_KEY"],
    [{ S3_ACCESS_KEY_ID: "nobody" }, "Check S3_ACCESS_KEY_ID"],
    [{ S3_BUCKET: "absent" }, "Check S3_BUCKET"],
  ])("says which setting is wrong: %j", async (wrong, advice) => {
    const { blobs } = await open(inBucket(wrong));
    await expect(blobs.get(sha256("a"))).rejects.toThrow(advice);
  });
});

describe("a training job's checkpoints", () => {
  async function machine(variables) {
    const store = await open(variables);
    const config = { home: store.home, ...readStoreSettings(variables) };
    const [stage, warnings] = [join(store.home, "checkpoints", "key"), []];
    const context = { store, config, job: { warn: (message) => warnings.push(message) } };
    const folder = join(stage, "imitation");
    async function train(step, files) {
      await mkdir(join(folder, `checkpoint-${step}`), { recursive: true });
      for (const file of files)
        await writeFile(join(folder, `checkpoint-${step}`, file), `${step}`);
    }
    const copies = new CheckpointCopies(context, folder);
    const remove = () => new CheckpointCopies(context, stage).remove();
    return { store, folder, warnings, train, copies, remove };
  }

  it("reach another machine: the newest whole one, until the job is done", async () => {
    const variables = inBucket();
    const [first, second] = [await machine(variables), await machine(variables)];
    await first.copies.fetch();
    for (const step of [5, 10, 15]) {
      await first.train(step, step < 15 ? ["weights", "whole"] : ["weights"]);
      await first.copies.save();
    }
    expect(await listed(first.store.objects)).toHaveLength(3);

    await second.copies.fetch();
    expect(await readdir(second.folder)).toEqual(["checkpoint-10"]);
    expect(await readFile(join(second.folder, "checkpoint-10", "weights"), "utf8")).toBe("10");
    await second.remove();
    expect(await listed(first.store.objects)).toEqual([]);
    expect([...first.warnings, ...second.warnings]).toEqual([]);
  });

  it("do not stop the training when the bucket refuses them", async () => {
    const { copies, warnings } = await machine(inBucket({ S3_BUCKET: "absent" }));
    await copies.fetch();
    expect(warnings).toEqual([expect.stringContaining("S3_BUCKET")]);
  });
});

describe("queues in Redis", () => {
  async function listen({ queues }) {
    const seen = { ids: [], errors: [] };
    const consumer = await queues.consume("jobs", {
      handle: async (id) => void seen.ids.push(id),
      onError: (error) => seen.errors.push(error),
    });
    onTestFinished(() => consumer.close());
    return seen;
  }

  it("keep two labs apart, and hold an id once", async () => {
    const other = await createTestStore();
    onTestFinished(() => other.close());
    const ours = await open({ REDIS_URL: redis.url });
    const theirs = await open({ REDIS_URL: redis.url }, other);
    await ours.queues.send("jobs", ["a", "a", "b"]);
    await theirs.queues.send("jobs", ["c"]);
    const [first, second] = [await listen(theirs), await listen(ours)];
    await eventually(() => expect([first.ids, second.ids]).toEqual([["c"], ["a", "b"]]));
  });

  it("refuse a message while it is down, and go on when it is back", async () => {
    const store = await open({ REDIS_URL: redis.url });
    const seen = await listen(store);
    await store.queues.send("jobs", ["before"]);
    await eventually(() => expect(seen.ids).toContain("before"));

    await redis.stop();
    for (const _ of ["open", "new"]) {
      await expect(store.queues.send("jobs", ["during"])).rejects.toThrow();
    }
    await eventually(() => expect(seen.errors).not.toEqual([]));
    await redis.startAgain();
    await store.queues.send("jobs", ["after"]);
    await eventually(() => expect(seen.ids).toEqual(["before", "after"]));
  });
});
