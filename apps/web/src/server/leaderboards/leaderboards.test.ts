import { compactTraits } from "@tandem/core/agents";
import { range } from "@tandem/core/common";
import { defaultPrompt, promptedTraits } from "@tandem/core/llm";
import { scoreOutcomes } from "@tandem/core/scoring";
import { experiments, hashJson, publishResult, registerAgent, saveModel } from "@tandem/db";
import { parse } from "csv-parse/sync";
import { expect, test, vi } from "vitest";
import { openTestApi } from "../testing/test-api.ts";

const api = await openTestApi();
const { store } = api;
const stranger = { headers: {} };

const boardOf = (suite: string, rules = {}) =>
  ({
    kind: "suite",
    suite,
    protocol: "miniwob",
    protocolVersion: 1,
    attempts: 1,
    ...rules,
  }) as const;

async function addRun(): Promise<string> {
  const [run] = await store.db
    .insert(experiments)
    .values({
      name: "a private run",
      recipe: "evaluate",
      settings: {},
      inputs: { agents: [], datasets: [] },
      status: "succeeded",
      stageCount: 1,
      submittedBy: "a private member",
    })
    .returning();
  return String(run?.id);
}

/** Solves `count` of 200 tasks, from the one numbered `first`. Returns the run's id. */
async function publish(board, entrant, count: number, { first = 0, ...rest } = {}) {
  const outcomes = range(200).map((task) => ({
    task: `private-task-${task}`,
    seed: 1,
    reward: Number(task >= first && task < first + count),
  }));
  const score = scoreOutcomes("miniwob", outcomes);
  const run = await addRun();
  await publishResult(store, run, { entrant, board, headline: "successRate", score, ...rest });
  return run;
}

const pathOf = (board: object): string => `/leaderboards/${hashJson(board)}`;

async function ties(board: object): Promise<unknown[]> {
  const { entries } = await api.get(pathOf(board));
  return entries.map(({ entrant, rank, tiedWith }) => [entrant, rank, tiedWith]);
}

async function share(board: object): Promise<{ id: string; path: string }> {
  const { id, url } = await (await api.post("/shares", { board: hashJson(board) })).json();
  return { id, path: new URL(url).pathname };
}

test("a tie is a paired difference within noise, and follows the order as it changes", async () => {
  const board = boardOf("ties");
  await publish(board, "close", 117);
  await publish(board, "subset", 108);
  await publish(board, "elsewhere", 110, { first: 90 });
  await publish(board, "twin", 108);
  const best = await publish(board, "best", 120);
  // "subset" loses 12 tasks and wins none, though its own interval covers the best score.
  const expected = [
    ["best", 1, null],
    ["close", 2, 1],
    ["elsewhere", 3, 1],
    ["subset", 4, null],
    ["twin", 4, 4],
  ];
  const blobReads = vi.spyOn(store.blobs, "get");
  expect(await ties(board)).toEqual(expected);
  await api.get(`/experiments/${best}/results`);
  expect(blobReads).not.toHaveBeenCalled();

  const [first, , , subset] = (await api.get(pathOf(board))).entries;
  expect(subset.score.high).toBeGreaterThan(first.score.value);
  const { difference } = await api.get(`/comparisons?after=${subset.id}&before=${first.id}`);
  expect(subset.gap).toEqual({ ...difference, rank: 1 });

  expect((await api.send(`/experiments/${best}`, { method: "DELETE" })).status).toBe(200);
  expect((await api.get(pathOf(board))).entries).toMatchObject([
    { entrant: "close", gap: null, tiedWith: null },
    { entrant: "elsewhere", tiedWith: 1 },
    { entrant: "subset", gap: { rank: 1, value: expect.closeTo(-9 / 200) } },
    { entrant: "twin" },
  ]);
});

test("an own suite of two tasks tells agents apart, by its episodes", async () => {
  const board = boardOf("depot", { suiteHash: "content" });
  for (const [entrant, reward] of Object.entries({ always: 1, never: 0 })) {
    const outcomes = range(10).map((seed) => ({ task: `task-${seed % 2}`, seed, reward }));
    await publish(board, entrant, 0, { score: scoreOutcomes("checker", outcomes) });
  }
  expect(await ties(board)).toEqual([
    ["always", 1, null],
    ["never", 2, null],
  ]);
});

test("results under other rules stand apart, and an incomplete one nowhere", async () => {
  const rules = [{}, { attempts: 2 }, { protocol: "miniwob-strict" }, { suiteHash: "edited" }];
  for (const each of rules) await publish(boardOf("apart", each), "agent", 100);
  await publish(boardOf("apart"), "other", 50);
  await publish(boardOf("apart"), "partial", 200, { unrankedBecause: "Not every task." });
  const { items } = await api.get("/leaderboards?top=1");
  const boards = items.filter(({ board }) => board.suite === "apart");
  expect(boards.map(({ entryCount }) => entryCount)).toEqual([2, 1, 1, 1]);
  for (const { entries } of boards) expect(entries).toMatchObject([{ entrant: "agent" }]);
});

test("an entry tells what the lab knows, what was declared and what is unknown", async () => {
  async function agentOf(name: string, model) {
    const exposure = { tasks: [], splits: [] };
    const planner = await saveModel(store.db, {
      role: "planner",
      weights: name,
      exposure,
      ...model,
    });
    const spec = { planner, grounder: null, avoidRepeats: true };
    return registerAgent(store.db, await addRun(), name, spec);
  }
  const board = boardOf("conditions");
  const taught = {
    backend: "compact",
    ...compactTraits,
    exposure: { tasks: ["depot/add@00000000"], splits: [] },
  };
  const edited = { tasks: ["depot/add@11111111"] };
  const prompt = defaultPrompt("planner", { screenshot: "marks" });
  const served = { backend: "endpoint", ...promptedTraits(prompt, "none"), source: { prompt } };
  await publish(board, await agentOf("taught", taught), 50, edited);
  await publish(
    board,
    await agentOf("fresh", { backend: "compact", ...compactTraits }),
    40,
    edited,
  );
  const effort = { cost: null, secondsPerStep: 2 };
  await publish(board, await agentOf("served", served), 30, { effort });
  const declared = { saw: ["pixels"], trainedOnThese: false, cost: 3, secondsPerStep: 1 };
  await publish(board, "declaring", 20, { effort, declared });
  await publish(board, "silent", 10);

  const { entries } = await api.get(pathOf(board));
  expect(entries).toMatchObject([
    { origin: "lab", saw: ["elements"], trainedOnThese: true },
    { origin: "lab", trainedOnThese: false },
    { origin: "lab", saw: ["pixels", "elements"], trainedOnThese: null, ...effort },
    { origin: "outside", ...declared, secondsPerStep: 2 },
    { origin: "outside", saw: null, trainedOnThese: null, cost: null, secondsPerStep: null },
  ]);
  expect(entries[3].declared).toEqual({ saw: ["pixels"], trainedOnThese: false, cost: 3 });
});

test("published figures never rank, and a removed one stays away", async () => {
  const board = boardOf("miniwob");
  await publish(board, "ours", 100);
  await publish(boardOf("miniwob", { attempts: 3 }), "ours", 100);
  expect((await api.get(pathOf(boardOf("miniwob", { attempts: 3 })))).figures).toEqual([]);

  const [known, ...others] = (await api.get(pathOf(board))).figures;
  const remove = () => api.send(`/figures/${known.id}`, { method: "DELETE" });
  expect([(await remove()).status, (await remove()).status]).toEqual([200, 404]);
  const figure = { name: "Theirs", value: 0.9, source: "Their paper, table 2" };
  const added = await (await api.post(`${pathOf(board)}/figures`, figure)).json();
  await publish(board, "ours", 101);
  expect(await api.get(pathOf(board))).toMatchObject({
    entries: [{ entrant: "ours", rank: 1 }],
    figures: [{ ...figure, id: added.id }, ...others],
  });

  for (const wrong of [{ value: 63.8 }, { source: " " }, { url: "javascript:alert(1)" }]) {
    const refusal = await api.post(`${pathOf(board)}/figures`, { ...figure, ...wrong });
    expect((await refusal.json()).problems).toMatchObject([{ field: Object.keys(wrong)[0] }]);
  }
  expect((await api.post("/leaderboards/nothing/figures", figure)).status).toBe(404);
});

test("a link shows its board and nothing else, until it is revoked", async () => {
  const board = boardOf("shared");
  await publish(board, "earlier", 100);
  const [{ id, path }, other] = [await share(board), await share(board)];
  await publish(board, "later", 150);
  await publish(board, "a private trial", 200, { unrankedBecause: "A trial." });
  expect(await (await api.send(path, stranger)).json()).toMatchObject({
    board,
    entries: [{ entrant: "later", score: { value: 0.75 } }, { entrant: "earlier" }],
  });

  const { key, entries } = await api.get(pathOf(board));
  const hidden = ["private", key, ...entries.flatMap((entry) => [entry.id, entry.experimentId])];
  for (const address of [path, `${path}/csv`]) {
    const text = await (await api.send(address, stranger)).text();
    expect(text).toContain("later");
    expect(hidden.filter((each) => text.includes(each))).toEqual([]);
  }
  const asToken = { headers: { authorization: `Bearer ${path.split("/").at(-1)}` } };
  expect((await api.send("/leaderboards", asToken)).status).toBe(401);

  await api.send(`/shares/${id}`, { method: "DELETE" });
  for (const address of [path, `${path}/csv`, `/shared/${key}`, "/shared/%00"]) {
    expect((await api.send(address, stranger)).status).toBe(404);
  }
  expect((await api.send(other.path, stranger)).status).toBe(200);
  expect((await api.get(`/shares?board=${key}`)).items).toMatchObject([{ id: other.id }]);
});

test("in CSV, names stay text and unknown figures stay empty", async () => {
  const board = boardOf('=suite"\r\nX-Header: 1\0');
  const formulas = ["=1+1", "+1", "-1", "@SUM(A1)"];
  const plain = ['a,"b"', "x;=1+1", "<b>名前</b>"];
  for (const [place, name] of [...formulas, ...plain].entries()) {
    await publish(board, name, 100 - place);
  }
  await api.post(`${pathOf(board)}/figures`, { name: "Theirs", value: 0.9, source: "=A1" });

  const response = await api.send(`${(await share(board)).path}/csv`, stranger);
  expect(JSON.stringify([...response.headers])).not.toContain("suite");
  const text = await response.text();
  expect(text).toContain('"x;=1+1"');
  const rows = parse<Record<string, string>>(text, { columns: true });
  expect(rows.map(({ entrant }) => entrant)).toEqual([
    ...formulas.map((name) => `'${name}`),
    ...plain,
    "Theirs",
  ]);
  expect(rows[0]).toMatchObject({ rank: "1", value: "0.5", cost: "", suite: `'${board.suite}` });
  expect(rows[0]).toMatchObject({
    unit: "episode",
    resampledUnit: "task",
    resampledCount: rows[0]?.n,
  });
  expect(rows.at(-1)).toMatchObject({ rank: "", origin: "published", source: "'=A1" });
  expect(await (await api.send(`${pathOf(board)}/csv`)).text()).toBe(text);
});
