import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Random, range } from "@tandem/core/common";
import { encodePng } from "@tandem/datasets";
import {
  endExperiment,
  findDataset,
  hasExperiments,
  labAuthor,
  resumeExperiment,
  sha256,
  submitImport,
  sweepImports,
} from "@tandem/db";
import { zipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import {
  importEnding,
  importFiles,
  lines,
  startImport,
  storedShards,
} from "../../../../tests/recipes/testing/datasets.ts";
import { eventually, openTestLab } from "../../../../tests/recipes/testing/lab.ts";
import { startHub } from "../testing/hub.ts";

const step = (episode, index, more = {}) => ({
  episode,
  index,
  instruction: `Do task ${episode}`,
  action: { type: "click", point: [index, 1] },
  tags: { site: "shop", size: "large" },
  ...more,
});
const steps = range(100).flatMap((episode) => range(7).map((index) => step(`e${episode}`, index)));
const image = (shade) =>
  encodePng({ width: 2, height: 1, channels: 3, pixels: new Uint8Array(6).fill(shade) });

let lab;
let hub;
let plain;
beforeAll(async () => {
  hub = await startHub({
    "team/steps": { "data/steps.jsonl": lines(steps), "other/a.jsonl": lines([step("z", 0)]) },
    "team/pictures": {
      "a #1.jsonl": lines([step("a", 0, { screen: { image: "images/0.png" } })]),
      "b.jsonl": lines([step("b", 0)]),
      "images.zip": zipSync({ "0.png": await image(7) }),
    },
    "team/climber": { "../steps.jsonl": lines(steps) },
  });
  vi.stubEnv("HF_ENDPOINT", hub.url);
  vi.stubEnv("HF_TOKEN", "");
  lab = await openTestLab();
  plain = await importFiles(lab, "plain", { "steps.jsonl": lines(steps) });
});
afterAll(async () => {
  await lab.close();
  hub.close();
});

const swept = () => eventually(async () => (await lab.store.workspaces.list()).length === 0);
const stored = async () => ({
  datasets: await lab.rows("select id from datasets"),
  names: await lab.rows("select name from dataset_names"),
  blobs: await readdir(join(lab.store.home, "blobs"), { recursive: true }),
});

describe("an import", () => {
  it("stores whole episodes in order, and is no experiment", async () => {
    expect(plain).toMatchObject({ status: "succeeded", format: "tandem", warnings: [] });
    const shards = await storedShards(lab, "plain", "all");
    expect(shards.map(({ length }) => length)).toEqual([259, 259, 182]);
    expect(shards.flat()).toEqual(steps.map((each) => ({ ...each, split: "all" })));
    expect((await findDataset(lab.store.db, "plain")).statistics).toMatchObject({
      all: {
        episodes: 100,
        steps: 700,
        actionTypes: { click: 700 },
        tags: { site: { shop: 700 } },
      },
    });
    expect(await hasExperiments(lab.store.db)).toBe(false);
    await swept();
  });

  const shuffled = new Random("rows")
    .shuffled(steps)
    .map((each) => ({ ...each, tags: { size: "large", site: "shop" } }));
  const halves = {
    "a.jsonl": lines(shuffled.slice(0, 300)),
    "b.jsonl": lines(shuffled.slice(300)),
  };

  it.each([
    ["another order of rows and keys", { "steps.jsonl": lines(shuffled) }],
    [
      "a gzipped UTF-16 array",
      { "x.gz": gzipSync(Buffer.from(`\ufeff${JSON.stringify(steps)}`, "utf16le")) },
    ],
    ["several files", halves],
    ["a zip", { "x.zip": zipSync({ "in/steps.jsonl": Buffer.from(lines(shuffled)) }) }],
  ])("gives the same id for %s", async (name, files) => {
    expect((await importFiles(lab, name, files)).dataset).toBe(plain.dataset);
  });

  it("gives another id when one step differs", async () => {
    const files = { "steps.jsonl": lines(steps.with(9, step("e1", 2, { instruction: "Other" }))) };
    const changed = await importFiles(lab, "changed", files);
    expect(changed.status).toBe("succeeded");
    expect(changed.dataset).not.toBe(plain.dataset);
  });

  it("keeps splits and screenshots, and warns by the sender's paths", async () => {
    const picture = await image(1);
    const { warnings } = await importFiles(lab, "pictured", {
      "set/train.jsonl": lines([step("a", 0, { screen: { image: "a.png" } })]),
      "set/test.jsonl": lines([step("b", 0, { screen: { image: "lost.png" } })]),
      "set/a.png": picture,
    });
    expect(warnings).toEqual(["Steps whose screenshot is missing: 1 (at set/test.jsonl:1)"]);
    const [[{ screen }]] = await storedShards(lab, "pictured", "train");
    expect(screen).toEqual({ width: 2, height: 1, image: sha256(picture) });
    expect(await lab.store.blobs.get(screen.image)).toEqual(picture);
    expect((await storedShards(lab, "pictured", "test"))[0][0].screen).toEqual({});
  });

  it.each([
    ["{broken\n", /: bad.jsonl:2\b/],
    [lines([step("a", 0)]), /: bad.jsonl:2: step 0 of episode "a" is already at bad.jsonl:1/],
    [lines(range(10_001).map((index) => step("long", index))), /passes the limit of 10000 steps/],
  ])("leaves nothing when it fails (%#)", async (rest, message) => {
    const before = await stored();
    const failed = await importFiles(
      lab,
      "bad",
      {
        "bad.jsonl": lines([step("a", 0, { screen: { image: "a.png" } })]) + rest,
        "a.png": await image(2),
      },
      { entry: "bad.jsonl" },
    );
    expect(failed).toMatchObject({ status: "failed", error: expect.stringMatching(message) });
    await swept();
    expect(await stored()).toEqual(before);
    expect(await resumeExperiment(lab.store, failed.id)).toBe(false);
  });

  it.each(["", "[]"])("refuses the empty dataset %j", async (text) => {
    const { error } = await importFiles(lab, "empty", { "empty.json": text });
    expect(error).toMatch(/empty.json: holds no records/);
  });
});

describe("an import that is disturbed", () => {
  const large = { "large.jsonl": lines(range(40_000).map((episode) => step(`${episode}`, 0))) };
  const underWay = () =>
    eventually(async () => (await lab.rows("select 1 from jobs where status = 'running'"))[0]);

  it("leaves nothing when cancelled", async () => {
    const before = await stored();
    const id = await startImport(lab, "cancelled", large);
    await underWay();
    await endExperiment(lab.store.db, id, { status: "cancelled" });
    await eventually(
      async () => !(await lab.rows("select 1 from jobs where status = 'running'"))[0],
    );
    await swept();
    expect((await stored()).names).toEqual(before.names);
  });

  it("goes on when its worker comes back", async () => {
    const id = await startImport(lab, "large", large);
    await underWay();
    await lab.stopWorker();
    await lab.startWorker();
    expect((await lab.ending(id)).status).toBe("succeeded");
    expect((await findDataset(lab.store.db, "large")).statistics.all.steps).toBe(40_000);
  });
});

describe("an import from the hub", () => {
  const fromHub = async (request) =>
    importEnding(
      lab,
      (await submitImport(lab.store, { name: "hub", ...request }, labAuthor("test"))).id,
    );

  it.each([false, true])(
    "takes a broken download up at the byte that it reached (%#)",
    async (ignoresRanges) => {
      Object.assign(hub, { breakAfter: 1000, ignoresRanges, asked: [] });
      expect((await fromHub({ hub: "team/steps", entry: "data" })).dataset).toBe(plain.dataset);
      expect(hub.asked).toEqual(["data/steps.jsonl", "data/steps.jsonl bytes=1000-"]);
    },
  );

  it("joins no proxy's page to a file, and takes a range from where it says that it starts", async () => {
    const page = (response) => response.write("<html>", () => response.end());
    const whole = (response, bytes) =>
      response
        .writeHead(206, { "Content-Range": `bytes 0-${bytes.length - 1}/${bytes.length}` })
        .end(bytes);
    Object.assign(hub, { faults: [page, whole], asked: [] });
    expect((await fromHub({ hub: "team/steps", entry: "data" })).dataset).toBe(plain.dataset);
    expect(hub.asked).toEqual(["", " bytes=6-", ""].map((range) => `data/steps.jsonl${range}`));
  });

  it("waits out more refusals than a job has attempts, and asks once for each file", async () => {
    const refusals = { revision: [429], tree: [429], resolve: [429, 429, 429, 503, 429, 429] };
    Object.assign(hub, { refuse: (route) => refusals[route].shift(), asked: [] });
    expect(await fromHub({ hub: "team/pictures" })).toMatchObject({
      status: "succeeded",
      warnings: [],
    });
    expect(hub.asked.sort()).toEqual(["a #1.jsonl", "b.jsonl", "images.zip"]);
    const [[{ screen }]] = await storedShards(lab, "hub", "all");
    expect(screen.image).toBe(sha256(await image(7)));
  });

  it.each([
    [400, /400.*Import it again/],
    [403, /HF_TOKEN/],
  ])("goes on with the files of an import that the hub failed with %i", async (status, error) => {
    Object.assign(hub, { refuse: (_, path) => path === "b.jsonl" && status, asked: [] });
    expect((await fromHub({ hub: "team/pictures" })).error).toMatch(error);
    await sweepImports(lab.store);
    Object.assign(hub, { refuse: () => undefined, asked: [] });
    expect((await fromHub({ hub: "team/pictures" })).status).toBe("succeeded");
    expect(hub.asked).toEqual(["b.jsonl"]);
    await swept();
  });

  it.each([
    ["team/nothing", "the hub has no such dataset"],
    ["team/climber", "no path inside it"],
  ])("refuses %s", async (name, message) => {
    expect((await fromHub({ hub: name })).error).toContain(message);
  });
});
