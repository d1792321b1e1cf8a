import { randomUUID } from "node:crypto";
import { compactTraits } from "@tandem/core/agents";
import { statisticsOf } from "@tandem/core/experiments";
import { StepScorer, scoreOutcomes } from "@tandem/core/scoring";
import {
  addCurvePoints,
  endExperiment,
  finishStage,
  nameDataset,
  publishResult,
  putLines,
  recordSoftware,
  registerAgent,
  requestStage,
  saveDataset,
  saveEpisode,
  saveModel,
  startExperiment,
  writeShard,
} from "@tandem/db";
import { expect, test } from "vitest";
import { openTestApi } from "../testing/test-api.ts";

const api = await openTestApi();
const { store } = api;
const { db } = store;

const post = async (path, body) => (await api.post(path, body)).json();
const remove = (id) => api.send(`/experiments/${id}`, { method: "DELETE" });
const namesOf = async (query) =>
  (await api.get(`/experiments?${query}`)).items.map(({ name }) => name);
const end = (id, agent = null) =>
  endExperiment(db, id, { status: "succeeded", agent, metrics: {} });

const screen = {
  elements: ["yes", "no"].map((id, row) => ({ id, box: [0, row * 30, 50, row * 30 + 20] })),
};
const click = (element) => ({ type: "click", element });
const steps = [0, 1, 2].map((index) => ({
  episode: "e",
  index,
  instruction: "Agree",
  screen,
  action: click("yes"),
}));
const dataset = await saveDataset(db, {
  manifest: { splits: { train: [await writeShard(store.blobs, steps)] } },
  statistics: { train: statisticsOf(steps) },
  origin: "explore",
  protocol: "tandem",
  tasks: ["agree"],
  warnings: [],
});
await nameDataset(db, dataset, "agreements", new Date());
const software = { tandem: "1.2.3", commit: "abc", modified: false, node: "20", operations: {} };

async function addStage(experimentId, operation, input, key = randomUUID()) {
  await requestStage(db, {
    experimentId,
    position: 0,
    scope: "",
    title: key,
    key,
    operation,
    input,
  });
  return key;
}

/** A finished run whose agent, trained in two stages, clicks these elements on seeds 0, 1, 2, … */
async function trainedRun(name, clicks, settings = {}, protocol = "miniwob") {
  const { id } = await post("/experiments", { name, recipe: "explore", ...settings });
  await recordSoftware(db, await startExperiment(db, id), software);
  await finishStage(db, await addStage(id, "explore", {}), { dataset });
  let planner = null;
  for (const [operation, input, datasetId] of [
    ["initialise", { network: { width: 16 }, seed: 7 }, null],
    ["fineTune", { steps: 20, seed: 7, data: { selection: { dataset, split: "train" } } }, dataset],
  ]) {
    const stageKey = await addStage(id, operation, input);
    const model = {
      role: "planner",
      backend: "compact",
      ...compactTraits,
      exposure: { tasks: [], splits: [] },
    };
    planner = await saveModel(db, {
      ...model,
      weights: name,
      parentId: planner,
      stageKey,
      datasetId,
    });
  }
  const agent = await registerAgent(db, id, name, { planner, grounder: null, avoidRepeats: true });
  const played = await addStage(id, "play", { agent: agent.spec, screenshots: true });
  const episodes = clicks.map((element, seed) => ({
    task: "agree",
    seed,
    instruction: "Agree",
    steps: [{ screen, action: click(element) }],
    finalScreen: screen,
    ending: "checked",
    reward: Number(element === "yes"),
  }));
  for (const episode of episodes) await saveEpisode(store, played, episode);
  const board = {
    kind: "suite",
    suite: "miniwob/quick",
    protocol,
    protocolVersion: 1,
    attempts: 1,
  };
  const score = scoreOutcomes(protocol, episodes);
  await publishResult(store, id, { entrant: agent, board, headline: "successRate", score });
  const point = { chart: "Loss", series: "Planner", axis: "step", unit: "number", x: 1 };
  await addCurvePoints(db, id, [{ ...point, y: name.length }]);
  await end(id, name);
  const [result] = (await api.get(`/experiments/${id}/results`)).items;
  return { id, played, result: result.id };
}

const poor = await trainedRun("poor", ["no", "no", "yes", "no"]);
const better = await trainedRun("better", ["yes", "yes", "no", "no"], { rounds: 9 });

test("runs are tagged, found and archived", async () => {
  const { id } = await post("/experiments", {
    name: "100%_Ü",
    recipe: "explore",
    runTags: ["a", "b"],
  });
  const path = `/experiments/${id}`;
  await Promise.all([
    post(`${path}/tags`, { add: ["c"] }),
    post(`${path}/tags`, { remove: ["a"] }),
  ]);
  await api.send(`${path}/note`, { method: "PUT", body: JSON.stringify({ note: "Wider net" }) });
  expect(await api.get(path)).toMatchObject({ runTags: ["b", "c"], note: "Wider net" });
  expect((await api.get("/run-tags")).items).toContainEqual({ name: "c", count: 1 });
  for (const query of ["tag=c", "search=WIDER+explore", "search=%25", `search=${id.slice(0, 8)}`]) {
    expect(await namesOf(query)).toEqual(["100%_Ü"]);
  }
  expect(await namesOf("search=wider+absent")).toEqual([]);

  expect((await api.post(`${path}/archive`)).status).toBe(409);
  await post(`${path}/cancel`);
  await post(`${path}/archive`);
  expect(await namesOf("tag=c")).toEqual([]);
  expect(await namesOf("archived=true")).toEqual(["100%_Ü"]);
  expect(await post(`${path}/resume`)).toMatchObject({ archived: false });
});

test("runs sort by any column, page by page", async () => {
  const query = "target=miniwob/quick&search=explore&status=succeeded&sort=-name&limit=1";
  const { items, nextCursor } = await api.get(`/experiments?${query}`);
  expect([items[0].name, ...(await namesOf(`${query}&cursor=${nextCursor}`))]).toEqual([
    "poor",
    "better",
  ]);
});

test("a clone takes changes, and keeps the agent's version unless they name it", async () => {
  await trainedRun("moving", ["no"]);
  const original = { name: "check", recipe: "evaluate", agent: "moving", attempts: 2 };
  const { id } = await post("/experiments", original);
  await trainedRun("moving", ["no"]);
  expect(await api.get(`/experiments/${id}/document`)).toEqual(original);

  const clone = await post(`/experiments/${id}/clone`, { changes: { seeds: [5] } });
  expect(clone).toMatchObject({ name: "check-copy", settings: { attempts: 2, seeds: [5] } });
  const exact = await post(`/experiments/${id}/clone`, { form: "exact" });
  const newest = await post(`/experiments/${id}/clone`, { changes: { agent: "moving" } });
  expect(exact.name).toBe("check-copy-2");
  expect(
    (await api.get(`/comparisons/runs?ids=${id},${clone.id},${exact.id},${newest.id}`)).settings,
  ).toMatchObject([
    { path: "agent", values: ["moving@1", "moving@1", "moving@1", "moving@2"] },
    { path: "seeds" },
  ]);
  const refused = await post(`/experiments/${id}/clone`, { changes: { attempt: 1 } });
  expect(refused.problems).toMatchObject([{ field: "attempt" }]);
});

test("presets are the examples, with their descriptions", async () => {
  const { items } = await api.get("/presets");
  expect(items.find(({ name }) => name === "quickstart")).toMatchObject({
    recipe: "explore",
    description: expect.stringMatching(/^An agent teaches itself/),
  });
});

test("runs are compared by result, settings and curves, down to the episodes that flipped", async () => {
  expect(await api.get(`/comparisons/runs?ids=${poor.id},${better.id}`)).toMatchObject({
    runs: [{ difference: null }, { difference: { value: 0.25, n: 4 } }],
    settings: [{ path: "rounds", values: [4, 9] }],
    curves: [{ title: "Loss", series: "Planner", runs: [[{ y: 4 }], [{ y: 6 }]] }],
  });
  const pair = `after=${better.result}&before=${poor.result}`;
  const { items } = await api.get(`/comparisons/items?${pair}&change=regressed`);
  expect(items).toMatchObject([{ cluster: "agree", id: "2" }]);
  expect(await api.get(`/episodes/${items[0].before}`)).toMatchObject({
    seed: 2,
    stageKey: poor.played,
  });
  expect(await api.get(`/episodes/${items[0].after}`)).toMatchObject({
    seed: 2,
    stageKey: better.played,
  });

  const shorter = await trainedRun("shorter", ["no"]);
  const strict = await trainedRun("strict", ["no", "no", "no", "no"], {}, "miniwob-strict");
  const { runs } = await api.get(`/comparisons/runs?ids=${poor.id},${shorter.id},${strict.id}`);
  expect(runs[2]).toMatchObject({ difference: { value: -0.25 }, boardsDifferIn: ["protocol"] });
  expect(runs[1]).toMatchObject({
    difference: null,
    unpairedBecause: expect.stringMatching(/same items/),
  });
  const partly = `after=${shorter.result}&before=${better.result}&items=shared`;
  expect(await api.get(`/comparisons?${partly}`)).toMatchObject({
    difference: { value: -1, n: 1 },
    paired: { after: { value: 0 }, before: { value: 1 } },
    unshared: { after: 0, before: 3 },
  });
});

test("a live failure has a cause only where some episode solved its task and seed", async () => {
  const path = `/results/${poor.result}/failures`;
  expect(await api.get(path)).toMatchObject({
    total: 4,
    failed: 3,
    causes: [
      { cause: "wrong-place", count: 2, clusters: [{ name: "agree", count: 2 }] },
      { cause: "unknown", count: 1 },
    ],
  });
  expect((await api.get(`${path}/items?cause=unknown`)).items).toMatchObject([
    { id: "3", reference: null },
  ]);
  const [{ episode, reference }] = (await api.get(`${path}/items?cause=wrong-place`)).items;
  expect((await api.get(`/episodes/${episode}`)).diagnosis).toMatchObject({ step: 0, reference });
  expect(await api.get(`/episodes/${reference}`)).toMatchObject({
    stageKey: better.played,
    diagnosis: null,
  });
});

test("offline failures are grouped and sorted by their verdicts", async () => {
  const { id } = await post("/experiments", { recipe: "explore" });
  const actions = [click("yes"), click("no"), undefined];
  const predictions = actions.map((action, index) => ({
    episode: "e",
    index,
    action,
    output: `Answer ${index}`,
  }));
  const rules = { protocol: "tandem", protocolVersion: 1, level: "high", screenRule: null };
  const scorer = new StepScorer("tandem", predictions);
  for (const step of steps) scorer.add(step);
  await publishResult(store, id, {
    entrant: "sent",
    board: { kind: "dataset", dataset, split: "train", ...rules },
    headline: "stepSuccess",
    predictions: await putLines(store.blobs, predictions),
    score: scorer.finish(),
  });
  const [result] = (await api.get(`/experiments/${id}/results`)).items;
  expect((await api.get(`/results/${result.id}/failures/items`)).items).toMatchObject([
    {
      cluster: "e",
      id: "1",
      cause: "wrong-place",
      action: click("no"),
      instruction: "Agree",
      expected: click("yes"),
    },
    { cluster: "e", id: "2", cause: "unparsable", output: "Answer 2" },
  ]);
  const idsBy = async (sort) =>
    (await api.get(`/results/${result.id}/failures/items?sort=${sort}`)).items.map(({ id }) => id);
  expect(await idsBy("cause")).toEqual(["2", "1"]);
  expect(await idsBy("-cause")).toEqual(["1", "2"]);
});

test("deleting a run leaves its agent's lineage, and the stages that others share", async () => {
  const doomed = await trainedRun("doomed", ["no", "no"], { seed: 7 });
  const sharer = await post("/experiments", { recipe: "evaluate", agent: "doomed" });
  const shared = await addStage(doomed.id, "play", {});
  await addStage(sharer.id, "play", {}, shared);
  expect((await remove(sharer.id)).status).toBe(409);

  const before = await api.get("/agents/doomed/lineage");
  expect(before).toMatchObject({
    models: [
      {
        role: "planner",
        ancestry: [
          { operation: "fineTune", dataset, split: "train", run: { name: "doomed" } },
          { operation: "initialise", settings: { width: 16, seed: 7 } },
        ],
      },
    ],
    datasets: [{ name: "agreements", steps: 3, run: { name: "poor" } }],
    repeat: { experiment: { recipe: "explore", seed: 7, rounds: 4 }, software: [software] },
  });

  const [episode] = (await api.get(`/experiments/${doomed.id}/episodes`)).items;
  const foretold = await api.get(`/experiments/${doomed.id}/deletion`);
  expect(foretold).toEqual({
    removes: { results: 1, rankedResults: 1, stages: 1, episodes: 2 },
    keeps: { agents: ["doomed@1"], stages: 4 },
  });
  expect(await (await remove(doomed.id)).json()).toEqual(foretold);
  for (const path of [
    `/experiments/${doomed.id}`,
    `/results/${doomed.result}`,
    `/episodes/${episode.id}`,
  ]) {
    expect((await api.send(path)).status).toBe(404);
  }
  expect((await remove(doomed.id)).status).toBe(404);
  expect((await api.get(`/experiments/${sharer.id}/stages`)).items).toMatchObject([
    { key: shared },
  ]);
  expect(await api.get("/agents/doomed/lineage")).toMatchObject({
    models: [{ ancestry: [{ operation: "fineTune", run: null }, { operation: "initialise" }] }],
    repeat: before.repeat,
  });
});
