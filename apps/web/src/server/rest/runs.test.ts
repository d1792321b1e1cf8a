import { randomUUID } from "node:crypto";
import type { Episode, RegisteredAgent } from "@tandem/core/agents";
import { compactTraits } from "@tandem/core/agents";
import { range } from "@tandem/core/common";
import { scoreOutcomes } from "@tandem/core/scoring";
import {
  addCurvePoints,
  addLog,
  endExperiment,
  endJob,
  finishStage,
  listJobStates,
  openJobs,
  publishResult,
  putJson,
  registerAgent,
  requestStage,
  saveEpisode,
  saveModel,
  saveReport,
  startExperiment,
} from "@tandem/db";
import { expect, test } from "vitest";
import { openTestApi } from "../testing/test-api.ts";

const api = await openTestApi();
const { store } = api;
const { db } = store;

async function launch(name = "run"): Promise<string> {
  return (await (await api.post("/experiments", { name, recipe: "explore", rounds: 1 })).json()).id;
}

async function addStage(
  experimentId: string,
  position: number,
  title: string,
  { scope = "", key = String(randomUUID()) } = {},
): Promise<string> {
  await requestStage(db, {
    experimentId,
    position,
    scope,
    title,
    key,
    operation: "play",
    input: {},
  });
  return key;
}

async function addAgent(
  experimentId: string,
  name: string,
  tasks: string[] = [],
): Promise<RegisteredAgent> {
  const weights = await store.blobs.put(Buffer.from(`weights of ${name}`));
  const exposure = { tasks, splits: [] };
  const planner = await saveModel(db, {
    role: "planner",
    backend: "compact",
    ...compactTraits,
    weights,
    parameterCount: 3,
    exposure,
  });
  return registerAgent(db, experimentId, name, { planner, grounder: null, avoidRepeats: true });
}

async function readAllPages(path: string): Promise<unknown[]> {
  let page = await api.get(`${path}?limit=2`);
  const { items } = page;
  while (page.nextCursor) {
    page = await api.get(`${path}?limit=2&cursor=${page.nextCursor}`);
    items.push(...page.items);
  }
  return items;
}

test("pages of experiments hold each one once, newest first", async () => {
  const ids = [];
  for (const _ of range(5)) ids.unshift(await launch());
  expect((await readAllPages("/experiments")).slice(0, 5)).toMatchObject(ids.map((id) => ({ id })));
});

test("progress and stages follow the jobs, through a cancel and a resume", async () => {
  const id = await launch();
  const path = `/experiments/${id}`;
  await startExperiment(db, id);
  await finishStage(db, await addStage(id, 0, "First"), {});
  const second = await addStage(id, 1, "Second");
  await openJobs(db, second, [{ input: {} }, { input: {} }]);
  const [job] = await listJobStates(db, second);
  await endJob(db, job.id, { status: "succeeded", output: {} });
  const { progress, stageCount } = await api.get(path);
  expect(progress).toMatchObject({ secondsLeft: null, stage: "Second" });
  // The explorations that are still to come count for more than these two.
  expect(progress.fraction).toSatisfy((done) => done > 0 && done < 1.5 / stageCount);
  expect((await api.post(`${path}/resume`)).status).toBe(409);

  expect(await (await api.post(`${path}/cancel`)).json()).toMatchObject({ status: "cancelled" });
  expect(await readAllPages(`${path}/stages`)).toMatchObject([
    { status: "succeeded" },
    { status: "cancelled", fraction: 0.5 },
  ]);
  expect(await (await api.post(`${path}/resume`)).json()).toMatchObject({ status: "queued" });
  await endExperiment(db, id, { status: "succeeded", agent: null, metrics: {} });
  expect((await api.post(`${path}/cancel`)).status).toBe(409);
  expect(await readAllPages(`${path}/logs`)).toMatchObject(
    ["Cancelled", "Resumed", "Finished"].map((message) => ({ message })),
  );
});

test("a run's time leaves out the hour that it lay cancelled", async () => {
  const id = await launch();
  await startExperiment(db, id);
  await api.post(`/experiments/${id}/cancel`);
  await db.execute(`update experiments set started_at = now() - interval '70 minutes',
    finished_at = now() - interval '60 minutes' where id = '${id}'`);
  expect(await (await api.post(`/experiments/${id}/resume`)).json()).toMatchObject({
    seconds: null,
  });
  await endExperiment(db, id, { status: "succeeded", agent: null, metrics: {} });
  expect(Math.floor((await api.get(`/experiments/${id}`)).seconds / 60)).toBe(10);
});

test("a guided agent comes with its critic's model, its candidates and its rules", async () => {
  const id = await launch();
  const { spec } = await addAgent(id, "unguided");
  const weights = await store.blobs.put(Buffer.from("weights of a critic"));
  const model = { role: "critic", backend: "compact", parameterCount: 5 } as const;
  const exposure = { tasks: [], splits: [] };
  const critic = await saveModel(db, { ...model, ...compactTraits, weights, exposure });
  const rules = [{ kind: "never", site: "*", target: "Delete" } as const];
  const guidance = { critic, candidates: 4, plannerWeight: 0.5, rules };
  await registerAgent(db, id, "guided", { ...spec, guidance });
  expect((await api.get("/agents/unguided")).guidance).toBeNull();
  expect((await api.get("/agents/guided")).guidance).toMatchObject({
    ...guidance,
    critic: { ...model, id: critic },
  });
});

test("the event stream follows a run, and closes when it ends", async () => {
  const id = await launch();
  await addLog(db, id, "info", "Begun");
  const response = await api.send(`/experiments/${id}/events`);
  let text = "";
  for await (const chunk of response.body ?? []) {
    if (text === "") await api.post(`/experiments/${id}/cancel`);
    text += Buffer.from(chunk);
  }
  expect(text).toMatch(/^event: log\nid: \d+\n.*Begun.*"status":"queued".*"status":"cancelled"/s);
});

test("curves of the same series in several stages lie end to end", async () => {
  const id = await launch();
  const curve = { chart: "Loss", series: "Planner", axis: "step", unit: "number" } as const;
  for (const position of [1, 0]) {
    const points = [10, 20].map((x) => ({ ...curve, x, y: position }));
    await addCurvePoints(db, await addStage(id, position, "Train"), points);
  }
  const { items } = await api.get(`/experiments/${id}/curves`);
  expect(items[0].series[0].points).toMatchObject([
    { x: 10, y: 0 },
    { x: 20, y: 0 },
    { x: 30, y: 1 },
    { x: 40, y: 1 },
  ]);
});

test("curves stay apart by scope, and a shared stage is drawn in each", async () => {
  const id = await launch();
  const point = { chart: "Loss", series: "Planner", axis: "step", unit: "number", x: 10 } as const;
  await addStage(id, 0, "Draws nothing");
  const key = await addStage(id, 1, "b · First", { scope: "b" });
  await addStage(id, 2, "a · First", { scope: "a", key });
  await addCurvePoints(db, key, [{ ...point, y: 1 }]);
  await addCurvePoints(db, await addStage(id, 3, "a · Second", { scope: "a" }), [
    { ...point, y: 2 },
  ]);
  await addCurvePoints(db, id, [{ ...point, chart: "Score", y: 3 }], "b");

  const path = `/experiments/${id}/curves`;
  expect((await api.get(`${path}/scopes`)).items).toEqual(["b", "a"]);
  expect(await readAllPages(path)).toMatchObject([
    { scope: "b", title: "Score" },
    { scope: "b", title: "Loss", series: [{ points: [{ x: 10, y: 1 }] }] },
    { scope: "a", title: "Loss", series: [{ points: [{ x: 10 }, { x: 20, y: 2 }] }] },
  ]);
  expect((await api.get(`${path}?scope=a`)).items).toMatchObject([{ scope: "a" }]);
  expect((await api.get(`${path}?scope=`)).items).toEqual([]);
});

test("a list of reports holds tables whole, and groups only by their title", async () => {
  const id = await launch();
  const rows = [{ label: '"kind":"groups"\0', cells: [] }];
  const table = { title: "Sweep", rowHeading: "Variant", columns: [], rows };
  const reference = { type: "back", value: "", boxes: [] };
  const groups = [{ instruction: "Go\0", screen: {}, reference, gradientStep: 2, plans: [] }];
  await saveReport(db, id, "", { kind: "table", ...table });
  await saveReport(db, id, "a", { kind: "groups", title: "Round 1", grounders: [], groups });

  const { items } = await api.get(`/experiments/${id}/reports`);
  expect(items).toEqual([
    { id: expect.any(Number), scope: "", kind: "table", ...table },
    { id: expect.any(Number), scope: "a", kind: "groups", title: "Round 1" },
  ]);
  expect(await api.get(`/experiments/${id}/reports/${items[1].id}`)).toMatchObject({ groups });
  const elsewhere = await api.send(`/experiments/${await launch()}/reports/${items[1].id}`);
  expect(elsewhere.status).toBe(404);
});

test("an iteration's report opens each of its groups, without what only training needs", async () => {
  const id = await launch();
  const step = { screen: {}, logProbability: -0.5, advantage: 1 };
  const outcome = { finalScreen: {}, ending: "checked", reward: 1, return: 1, advantage: 1 };
  const seen = { observation: { instruction: "Go", history: [], screen: {} }, avoid: [] };
  const group = { task: "click-test", seed: 7, instruction: "Go" };
  const trajectories = [{ ...outcome, steps: [{ ...step, ...seen }] }];
  const blob = await putJson(api.store.blobs, { ...group, trajectories });
  const groups = [{ task: "click-test", seed: 7, returns: [1], flat: true, blob }];
  await saveReport(db, id, "", { kind: "rollouts", title: "Iteration 1", groups });

  const { items } = await api.get(`/experiments/${id}/reports`);
  expect(items).toEqual([{ id: items[0].id, scope: "", kind: "rollouts", title: "Iteration 1" }]);
  const path = `/experiments/${id}/reports/${items[0].id}`;
  expect(await api.get(path)).toMatchObject({ groups });
  expect(await api.get(`${path}/groups/1`)).toEqual({
    ...group,
    trajectories: [{ ...outcome, steps: [step] }],
  });
  for (const place of [0, 2]) expect((await api.send(`${path}/groups/${place}`)).status).toBe(404);
});

test("the log can be narrowed to its warnings", async () => {
  const id = await launch();
  await addLog(db, id, "warning", "Plans have grown alike");
  await addLog(db, id, "info", "Round 2");
  expect((await api.get(`/experiments/${id}/logs?level=warning`)).items).toMatchObject([
    { message: "Plans have grown alike" },
  ]);
});

test("episodes are paged and filtered, and come with their screenshots", async () => {
  const id = await launch();
  const png = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
  const finalScreen = { image: await store.blobs.put(png) };
  const stages = [await addStage(id, 0, "Before"), await addStage(id, 1, "After")];
  for (const stage of stages) {
    for (const [seed, reward] of [1, 0.5, -1].entries()) {
      const episode: Episode = {
        task: `task-${seed}`,
        seed,
        instruction: "Go",
        steps: [],
        finalScreen,
        ending: "checked",
        reward,
      };
      await saveEpisode(store, stage, episode);
    }
  }
  const path = `/experiments/${id}/episodes`;
  expect(await readAllPages(path)).toMatchObject(
    ["Before", "After"].flatMap((stageTitle) =>
      ["success", "partial", "failure"].map((outcome) => ({ stageTitle, outcome })),
    ),
  );
  expect((await api.get(`${path}?task=task-0`)).items).toHaveLength(2);
  const { items } = await api.get(`${path}?stage=${stages[1]}&outcome=failure`);
  expect(items).toMatchObject([{ stageTitle: "After", seed: 2 }]);

  expect(await api.get(`/episodes/${items[0].id}`)).toMatchObject({ finalScreen, reward: -1 });
  const screenshot = await api.send(`/screenshots/${finalScreen.image}`);
  expect(screenshot.headers.get("content-type")).toBe("image/png");
  expect(Buffer.from(await screenshot.arrayBuffer())).toEqual(png);
  const document = await store.blobs.put(Buffer.from("<p>Not an image"));
  expect((await api.send(`/screenshots/${document}`)).status).toBe(404);
});

test("an agent is found by any name and version, and its model downloads", async () => {
  const name = "a/b 100% ü";
  await addAgent(await launch(), name);
  await addAgent(await launch(), name);
  const path = `/agents/${encodeURIComponent(name)}`;
  expect(await api.get(path)).toMatchObject({ name, version: 2, versions: [2, 1] });
  const { version, planner } = await api.get(`${path}@1`);
  expect(version).toBe(1);
  expect(await (await api.send(`/models/${planner.id}/onnx`)).text()).toBe(`weights of ${name}`);
});

test("a leaderboard ranks each agent version's newest ranked result", async () => {
  const board = {
    kind: "suite",
    suite: "miniwob/quick",
    protocol: "miniwob",
    protocolVersion: 1,
    attempts: 1,
  } as const;
  async function publish(
    agent: RegisteredAgent,
    solved: number,
    unrankedBecause?: string,
  ): Promise<string> {
    const id = await launch();
    const outcomes = range(4).map((seed) => ({
      task: "click-link",
      seed,
      reward: Number(seed < solved),
    }));
    const score = scoreOutcomes("miniwob", outcomes);
    await publishResult(store, id, {
      entrant: agent,
      board,
      headline: "successRate",
      score,
      unrankedBecause,
    });
    return id;
  }
  const steady = await addAgent(await launch(), "steady", ["click-link"]);
  const fading = await addAgent(await launch(), "fading");
  await publish(fading, 4);
  await publish(steady, 2);
  await publish(fading, 1);
  const trial = await publish(fading, 3, "Other seeds.");

  expect((await api.get("/leaderboards")).items).toMatchObject([
    {
      board,
      entries: [
        { rank: 1, entrant: "steady", trainedOnThese: true },
        { rank: 2, entrant: "fading", metrics: { successRate: { value: 0.25 } } },
      ],
    },
  ]);
  const { items } = await api.get(`/experiments/${trial}/results`);
  expect(items).toMatchObject([
    { breakdowns: { task: { "click-link": { successRate: { value: 0.75 } } } } },
  ]);
  expect((await api.get(`/results/${items[0].id}/peers`)).items).toMatchObject(
    ["fading", "steady", "fading"].map((entrant) => ({ entrant })),
  );
});
