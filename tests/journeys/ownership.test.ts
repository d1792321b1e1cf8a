import { randomUUID } from "node:crypto";
import { compactTraits } from "@tandem/core/agents";
import { range } from "@tandem/core/common";
import { isFinished } from "@tandem/core/experiments";
import { scoreOutcomes, suiteBoard } from "@tandem/core/scoring";
import { registerAgent, resolveSuite, saveModel, saveResult } from "@tandem/db";
import pino from "pino";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { addClients } from "../../apps/web/src/server/testing/members.ts";
import { openTestApi } from "../../apps/web/src/server/testing/test-api.ts";
import { readConfig } from "../../apps/worker/src/config.ts";
import { startScriptedServer } from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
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

describe("a mistake is mended", () => {
  const remove = async (path) => (await api.send(path, { method: "DELETE" })).json();
  const listed = async (path) => (await api.get(path)).items.map(({ name }) => name);
  const dependantsOf = async (path) =>
    (await api.get(`${path}/dependants`)).dependants.map(({ kind, name }) => `${kind} ${name}`);
  const run = (document) => ended("experiments", admin("/experiments", document));
  const train = (name, dataset) => run({ name, recipe: "fine-tune", dataset, steps: 2 });

  test("a rename keeps boards, runs and the old name working, until that is given again", async () => {
    const id = await newDataset("tpyo");
    await train("agnet", "tpyo");
    const scoring = await run({ recipe: "evaluate", agent: "agnet", dataset: "tpyo" });
    expect((await admin("/datasets/tpyo/rename", { to: "shop" })).problems).toMatchObject([
      { field: "to" },
    ]);
    expect((await admin("/datasets/tpyo/rename", { to: ".." })).code).toBe("BAD_REQUEST");
    await admin("/datasets/tpyo/rename", { to: "tyop" });
    await admin("/datasets/tyop/rename", { to: "typo" });
    await admin("/agents/agnet/rename", { to: "agent" });

    const [board] = (await api.get(`/leaderboards?dataset=${id}`)).items;
    expect(board).toMatchObject({ datasetName: "typo", entries: [{ entrant: "agent" }] });
    expect(await api.get("/agents/agnet@1")).toMatchObject({ name: "agent" });
    expect(await api.get("/datasets/tpyo")).toMatchObject({ id, name: "typo" });
    expect((await api.get(`/experiments/${scoring.id}/pins`)).pins).toMatchObject([
      { reference: "agent@1", superseded: false },
      { reference: "typo@1", superseded: false },
    ]);

    const other = await imported("other steps", { name: "tpyo" });
    expect((await api.get("/datasets/tpyo")).id).toBe(other.dataset);
    const clone = await ended("experiments", admin(`/experiments/${scoring.id}/clone`));
    expect(clone.settings).toMatchObject({ agent: "agent@1", dataset: id });
  });

  test("a run from before a rename gives the new name", async () => {
    const { id } = await withoutWorker(async () => {
      const queued = await admin("/experiments", {
        ...{ name: "agent", recipe: "fine-tune", dataset: "typo" },
        ...{ steps: 2 },
      });
      await admin("/agents/agent/rename", { to: "mended" });
      return queued;
    });
    expect((await ended("experiments", { id })).agent).toBe("mended");
    expect(await api.get("/agents/agent")).toMatchObject({ name: "mended", versions: [2, 1] });
  });

  test("what is needed is not deleted, and then no stored stage outlives it", async () => {
    const dataset = await newDataset("doomed");
    const first = await train("pupil", "doomed");
    expect(await dependantsOf("/datasets/doomed")).toEqual(["run pupil", "agent pupil@1"]);
    expect(await remove("/datasets/doomed")).toMatchObject({
      code: "CONFLICT",
      message: expect.stringContaining('the run "pupil" and the agent "pupil@1"'),
    });
    expect((await remove("/agents/pupil")).code).toBe("CONFLICT");
    await remove(`/experiments/${first.id}`);
    expect(await dependantsOf("/datasets/doomed")).toEqual(["agent pupil@1"]);
    const { planner } = await api.get("/agents/pupil");
    await remove("/agents/pupil");
    expect((await remove("/datasets/doomed")).removes).toEqual([
      "1 version of the dataset, steps and all",
      "1 import",
      "2 models trained from it",
    ]);
    for (const path of [`/datasets/${dataset}`, "/agents/pupil", `/models/${planner.id}`]) {
      expect((await api.get(path)).code).toBe("NOT_FOUND");
    }
    expect(await newDataset("doomed")).toBe(dataset);
    await train("pupil", "doomed");
    expect((await api.get("/agents/pupil")).planner.id).toBe(planner.id);
  });

  test("one version goes alone, and steps with two names keep the other", async () => {
    const kept = await newDataset("layered");
    await imported("wrong file", { name: "layered" });
    await remove("/datasets/layered@2");
    expect(await api.get("/datasets/layered")).toMatchObject({ id: kept, versions: [{}] });

    const { result } = await scored(ann, "layered", 4);
    await imported("layered", { name: "twin" });
    await remove("/datasets/layered");
    expect((await api.get("/datasets/layered")).code).toBe("NOT_FOUND");
    expect((await api.get(`/leaderboards/${result.boardKey}`)).datasetName).toBe("twin");
  });

  test("a submission changes with its re-scorings, and only its sender renames it", async () => {
    const dataset = await newDataset("sent");
    const good = await scored(ann, dataset, 4, { name: "good" });
    await scored(bob, dataset, 2, { name: "bobs" });
    const slip = await scored(ann, dataset, 1, { name: "good" });
    const again = await ended(
      "submissions",
      bob("POST", `/results/${slip.result.id}/rescore`, { protocol: "mind2web" }),
    );
    const rename = (client, to) => client("POST", `/submissions/${slip.id}/rename`, { to });
    expect([(await rename(bob, "x")).http, (await rename(ann, "bobs")).http]).toEqual([403, 400]);
    await rename(annsLaptop, "poor");
    expect(await standings(good)).toEqual(["good 1", "bobs 0.5", "poor 0.25"]);
    expect(await standings(again)).toEqual(["poor 0.25"]);
    await ann("POST", `/submissions/${slip.id}/archive`);
    expect(await listed("/submissions?archived=true")).toEqual(["poor", "poor"]);
    await ann("DELETE", `/submissions/${slip.id}`);
    expect(await standings(good)).toEqual(["good 1", "bobs 0.5"]);
    expect((await api.get(`/submissions/${again.id}`)).code).toBe("NOT_FOUND");
  });

  test("an endpoint goes with its tests, and only by an admin's hand", async () => {
    const server = await startScriptedServer(() => '{"type": "wait"}');
    onTestFinished(server.close);
    const endpoint = { role: "planner", url: server.url, model: "m" };
    await admin("/endpoints", { ...endpoint, name: "srever", prompt: { screenshot: "none" } });
    const tested = await ended("experiments", admin("/endpoints/srever/test"));
    await admin("/agents", { name: "served", planner: "srever" });
    await admin("/endpoints/srever/rename", { to: "server" });
    expect((await api.get("/endpoints/srever/versions")).items).toHaveLength(1);
    const act = { instruction: "Wait", screen: { elements: [] } };
    expect((await admin("/agents/served/act", act)).action).toEqual({ type: "wait" });

    expect((await ann("DELETE", "/models/server")).message).toContain("is an endpoint");
    expect(await dependantsOf("/endpoints/server")).toEqual(["agent served@1"]);
    await remove("/agents/served");
    expect((await remove("/endpoints/server")).removes).toContain("1 connection test");
    expect((await api.get(`/experiments/${tested.id}`)).code).toBe("NOT_FOUND");
    expect((await admin("/endpoints", { ...endpoint, name: "server" })).version).toBe(1);
  });

  const suite = {
    ...{ name: "chores", site: "yard", forbidden: { urls: ["/wipe"] } },
    tasks: [{ name: "go", start: "/", instruction: "Go", check: { textVisible: "Done" } }],
  };

  test("what is archived is off its list, works as before, and returns with a new version", async () => {
    await admin("/sites", { name: "yard", origins: ["http://127.0.0.1:9"] });
    await admin("/suites", suite);
    const names = { agents: "mended", datasets: "typo", endpoints: "server", models: "vlm" };
    for (const [list, name] of Object.entries({ ...names, suites: "chores" })) {
      await admin(`/${list}/${name}/archive`);
      expect(await listed(`/${list}`)).not.toContain(name);
      expect(await listed(`/${list}?archived=true`)).toContain(name);
      expect(await api.get(`/${list}/${name}`)).toMatchObject({ name, archived: true });
    }
    await run({ recipe: "evaluate", agent: "mended", dataset: "typo" });
    const task = { agent: "mended", site: "yard", url: "http://127.0.0.1:9/wipe" };
    expect(
      (await admin("/tasks", { ...task, instruction: "Go", check: { textVisible: "Gone" } }))
        .message,
    ).toContain("forbidden");

    await admin("/endpoints/server/restore");
    await imported("newer steps", { name: "typo" });
    expect(await listed("/endpoints?archived=true")).toEqual([]);
    expect(await listed("/datasets?archived=true")).toEqual([]);
  });

  test("a renamed suite keeps its tasks and its board, and says when its site is gone", async () => {
    const { hash, tasks } = await api.get("/suites/chores");
    const board = suiteBoard(await resolveSuite(api.store.db, "chores"), "checker");
    const { id } = await imported("any run", { name: "any" });
    const score = scoreOutcomes("checker", [{ task: tasks[0], seed: 1, reward: 1 }]);
    const result = { entrant: "own", board, headline: "successRate", score };
    const key = await saveResult(api.store, id, result);

    expect((await admin("/suites/chores/rename", { to: "apps" })).message).toBe("to: is reserved.");
    await admin("/suites/chores/rename", { to: "jobs" });
    for (const name of ["chores", "jobs"]) {
      const again = await admin("/suites", { ...suite, name });
      expect(again).toMatchObject({ name: "jobs", hash, tasks, notice: null, archived: false });
    }
    expect(suiteBoard(await resolveSuite(api.store.db, "jobs"), "checker")).toEqual(board);
    expect((await api.get(`/leaderboards/${key}`)).board.suite).toBe("jobs");

    await remove("/sites/yard");
    expect((await api.get("/suites/jobs")).problem).toContain('"yard" has been deleted');
    expect(await dependantsOf("/suites/jobs")).toEqual(["run any"]);
    await remove(`/experiments/${id}`);
    expect((await remove("/suites/jobs")).removes.join()).toContain("forbidden");
    expect((await api.get("/suites/chores")).code).toBe("NOT_FOUND");
  });

  test("a model that no run starts from is deleted", async () => {
    expect((await remove("/models/vlm")).code).toBe("CONFLICT");
    const [unused] = (await api.get("/models?archived=true")).items[0].versions;
    await remove(`/models/${unused.id}`);
    await admin("/models/vlm/rename", { to: "small" });
    expect((await api.get("/models?archived=true")).items).toMatchObject([
      { name: "small", vlm: { base: "Qwen/Qwen2.5-VL-3B-Instruct" }, versions: [{}] },
    ]);
  });
});
