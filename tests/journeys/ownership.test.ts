import { randomUUID } from "node:crypto";
import { compactTraits } from "@tandem/core/agents";
import { range } from "@tandem/core/common";
import { isFinished } from "@tandem/core/experiments";
import { registerAgent, saveModel } from "@tandem/db";
import pino from "pino";
import { afterAll, describe, expect, test } from "vitest";
import { addClients } from "../../apps/web/src/server/testing/members.ts";
import { openTestApi } from "../../apps/web/src/server/testing/test-api.ts";
import { readConfig } from "../../apps/worker/src/config.ts";
import { startWorker } from "../../apps/worker/src/worker.ts";
import { lines } from "../recipes/testing/datasets.ts";
import { eventually } from "../recipes/testing/lab.ts";

const api = await openTestApi();
const config = readConfig({ ...process.env, ...api.environment });
const start = () => startWorker(config, pino({ level: "silent" }));
let worker = await start();
afterAll(() => worker.stop());

const [ann, annsLaptop] = await addClients(api, "Ann", ["ci", "laptop"]);
const [bob] = await addClients(api, "Bob", ["ci"]);
const admin = async (path, body) => (await api.post(path, body)).json();

async function withoutWorker<T>(work: () => Promise<T>): Promise<T> {
  await worker.stop();
  try {
    return await work();
  } finally {
    worker = await start();
  }
}

/** Waits for the run that a request started, and gives it as `noun` shows it. */
async function ended(noun: string, started) {
  const { id, message, notice } = await started;
  expect(message).toBeUndefined();
  await eventually(async () => isFinished((await api.get(`/${noun}/${id}`)).status));
  const run = await api.get(`/${noun}/${id}`);
  expect(run.error).toBeNull();
  return { ...run, notice };
}

const box = [0, 0, 100, 20];
const hit = { type: "click", point: [5, 5] };

/** Four steps, which differ from those of any other instruction. */
async function startImport(instruction: string, naming: object) {
  const steps = range(4).map((number) => ({
    ...{ episode: `e${number}`, index: 0, instruction, action: hit },
    screen: { width: 400, height: 400, elements: [{ id: "a", role: "button", text: "Go", box }] },
    target: { elements: ["a"], boxes: [box] },
  }));
  const upload = randomUUID();
  await api.send(`/uploads/${upload}?path=steps.jsonl`, { method: "PUT", body: lines(steps) });
  return admin("/imports", { ...naming, upload });
}
const imported = (instruction, naming) => ended("imports", startImport(instruction, naming));
const newDataset = async (name: string) => (await imported(name, { name })).dataset;

function submit(client, dataset: string, right: number, more = {}) {
  const predictions = range(4).map((number) => ({
    episode: `e${number}`,
    index: 0,
    action: number < right ? hit : { type: "click", point: [390, 390] },
  }));
  return client("POST", "/submissions", { dataset, predictions, ...more });
}
const scored = (...request: Parameters<typeof submit>) => ended("submissions", submit(...request));

async function standings({ result }): Promise<string[]> {
  const { entries } = await api.get(`/leaderboards/${result.boardKey}`);
  return entries.map(({ entrant, score }) => `${entrant} ${score.value}`);
}

describe("an entry's name", () => {
  test("belongs to a member, whatever their tokens are called", async () => {
    const dataset = await newDataset("owned");
    const first = await scored(ann, dataset, 4, { name: "mine" });
    expect(await submit(bob, dataset, 1, { name: "mine" })).toMatchObject({
      http: 400,
      message: expect.stringContaining('Ann (as "ci") submits as "mine"'),
    });
    const second = await scored(annsLaptop, dataset, 3, { name: "mine" });
    expect([first.notice, second.notice]).toEqual([null, expect.stringContaining('as "mine"')]);
    expect(await standings(first)).toEqual(["mine 0.75"]);
  });

  test("is held from the moment of submitting", async () => {
    const dataset = await newDataset("raced");
    const answers = await withoutWorker(() =>
      Promise.all([ann, bob].map((client) => submit(client, dataset, 2, { name: "first" }))),
    );
    expect(answers.map(({ http }) => http).sort()).toEqual([200, 400]);
  });

  test("by default displaces nobody", async () => {
    const dataset = await newDataset("unnamed");
    const first = await scored(ann, dataset, 4);
    await scored(bob, dataset, 1);
    await scored(ann, dataset, 2);
    await scored(ann, dataset, 4);
    expect(await standings(first)).toEqual(["ci 1", "ci-3 0.5", "ci-2 0.25"]);
  });

  test("on a suite belongs to a member too", async () => {
    const entry = { name: "player", suite: "miniwob/quick" };
    const { id } = await ann("POST", "/entries", entry);
    expect((await bob("POST", "/entries", entry)).message).toContain('Ann (as "ci") enters');
    expect((await annsLaptop("POST", "/entries", entry)).id).toBe(id);
  });
});

describe("a newer entry stays on its board", () => {
  const protocol = "mind2web";
  const rescore = (client, { result }) =>
    ended("submissions", client("POST", `/results/${result.id}/rescore`, { protocol }));

  test("when an old result is scored again, by anyone", async () => {
    const dataset = await newDataset("rescored");
    const old = await scored(ann, dataset, 1, { name: "model" });
    const newer = await scored(ann, dataset, 4, { name: "model", protocol });
    for (const client of [bob, ann]) {
      const { result } = await rescore(client, old);
      expect(await standings(newer)).toEqual(["model 1"]);
      expect(result.unrankedBecause).toBe("model has a newer entry on this board.");
    }

    const newest = await scored(ann, dataset, 2, { name: "model" });
    await rescore(bob, newest);
    expect(await standings(newer)).toEqual(["model 1"]);
    expect((await submit(bob, dataset, 1, { name: "model" })).http).toBe(400);
    await rescore(annsLaptop, newest);
    expect(await standings(newer)).toEqual(["model 0.5"]);
  });

  test("when an old submission is resumed", async () => {
    const dataset = await newDataset("resumed");
    const old = await withoutWorker(async () => {
      const { id } = await submit(ann, dataset, 1, { name: "model" });
      return ann("POST", `/experiments/${id}/cancel`);
    });
    const newer = await scored(ann, dataset, 4, { name: "model" });
    await ended("submissions", bob("POST", `/experiments/${old.id}/resume`));
    expect(await standings(newer)).toEqual(["model 1"]);
  });
});

describe("a dataset's name", () => {
  test("by default takes nothing over, and the same steps keep theirs", async () => {
    const naming = { defaultName: "reference" };
    const both = await Promise.all(["one", "two"].map((steps) => imported(steps, naming)));
    expect(both.map(({ name }) => name).sort()).toEqual(["reference", "reference-2"]);
    for (const { name, dataset } of both) {
      expect((await api.get(`/datasets/${name}`)).id).toBe(dataset);
    }
    expect((await imported("two", naming)).name).toBe(both[1].name);
  });

  test("that is given again says so, and its earlier version stays in use", async () => {
    const first = await imported("old steps", { name: "shop" });
    const second = await imported("new steps", { name: "shop" });
    expect([first.notice, second.notice]).toEqual([null, expect.stringContaining("as shop@1")]);
    const { items } = await api.get("/datasets");
    expect(items.find(({ name }) => name === "shop").versions).toMatchObject([
      { reference: "shop@2", id: second.dataset },
      { reference: "shop@1", id: first.dataset },
    ]);
    expect((await scored(ann, "shop@1", 4)).result.board.dataset).toBe(first.dataset);
  });

  test("does not retitle a board", async () => {
    const { result } = await scored(ann, await newDataset("public"), 4);
    const { url } = await admin("/shares", { board: result.boardKey });
    await imported("public", { name: "pubilc" });
    expect((await api.get(`/shared/${url.split("/").at(-1)}`)).datasetName).toBe("public");
  });
});

describe("runs", () => {
  const { db } = api.store;
  async function addAgent(name: string, run: string | null = null) {
    const model = {
      role: "planner",
      backend: "compact",
      ...compactTraits,
      weights: randomUUID(),
    } as const;
    const planner = await saveModel(db, { ...model, exposure: { tasks: [], splits: [] } });
    return registerAgent(db, run, name, { planner, grounder: null, avoidRepeats: true });
  }
  const launch = (document: object) => ann("POST", "/experiments", document);
  const addSuite = (instruction: string) =>
    admin("/suites", {
      name: "errands",
      site: "store",
      tasks: [{ name: "go", start: "/", instruction, check: { textVisible: "Done" } }],
    });

  test("take no name over unasked, and their clones keep their versions", async () => {
    await newDataset("pinned");
    const training = { recipe: "fine-tune", dataset: "pinned" };
    await worker.stop();

    await addAgent("fine-tune");
    const unnamed = await Promise.all([launch(training), launch(training)]);
    expect(unnamed.map(({ name }) => name).sort()).toEqual(["fine-tune-2", "fine-tune-3"]);
    await addAgent("taught-untrained");
    const { notice } = await launch({ recipe: "explore", name: "taught" });
    expect(notice).toContain("stays as taught-untrained@1");
    expect((await launch({ ...training, name: "pinned" })).notice).toBeNull();

    // The older run ends last, as when it is resumed.
    const twice = { ...training, name: "twice" };
    const [older, newer] = [await launch(twice), await launch(twice)];
    expect(newer.notice).toContain("unfinished run");
    const kept = await addAgent("twice", newer.id);
    await addAgent("twice", older.id);
    expect(await api.get("/agents/twice")).toMatchObject({ id: kept.id, versions: [2, 1] });

    await admin("/sites", { name: "store", origins: ["http://127.0.0.1:9"], disposable: true });
    const suite = await addSuite("Go");
    const runs = [
      await launch({ recipe: "evaluate", agent: "fine-tune", dataset: "pinned" }),
      await launch({ recipe: "evaluate", agent: "fine-tune", suite: "errands" }),
    ];
    await addAgent("fine-tune");
    const edited = await addSuite("Go on");
    expect(edited.notice).toContain(suite.hash);
    expect(edited.versions.map(({ id }) => id)).toEqual([edited.hash, suite.hash]);
    const clones = await Promise.all(runs.map(({ id }) => ann("POST", `/experiments/${id}/clone`)));
    expect(clones.map(({ settings }) => settings)).toMatchObject([
      { agent: "fine-tune@1", dataset: "pinned@1" },
      { agent: "fine-tune@1", suite: suite.hash },
    ]);
    expect(clones.map(({ name }) => name).sort()).toEqual(["evaluate-copy", "evaluate-copy-2"]);
    expect((await api.get(`/experiments/${runs[0].id}/pins`)).pins).toEqual([
      { kind: "agent", given: "fine-tune", reference: "fine-tune@1", superseded: true },
      { kind: "dataset", given: "pinned", reference: "pinned@1", superseded: false },
    ]);

    const register = (base) =>
      admin("/models", { name: "vlm", role: "planner", base, screenshot: "none" });
    const model = await register("Qwen/Qwen2.5-VL-3B-Instruct");
    const tuned = await launch({ ...training, start: { planner: { model: "vlm" } } });
    expect((await register("Qwen/Qwen2.5-VL-7B-Instruct")).notice).toContain(model.id);
    const clone = await ann("POST", `/experiments/${tuned.id}/clone`);
    expect(clone.settings.start.planner.model).toBe(model.id);

    for (const { id } of (await api.get("/experiments?status=queued")).items) {
      await ann("POST", `/experiments/${id}/cancel`);
    }
    worker = await start();
  });
});
