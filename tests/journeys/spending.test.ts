import { once } from "node:events";
import { createServer } from "node:http";
import { range } from "@tandem/core/common";
import { isFinished } from "@tandem/core/experiments";
import pino from "pino";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { openTestApi } from "../../apps/web/src/server/testing/test-api.ts";
import { readConfig } from "../../apps/worker/src/config.ts";
import { A_DOLLAR_A_CALL } from "../../apps/worker/src/models/endpoint/testing/endpoints.ts";
import { startScriptedServer } from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { startWorker } from "../../apps/worker/src/worker.ts";
import { lines, startImport } from "../recipes/testing/datasets.ts";
import { eventually } from "../recipes/testing/lab.ts";

const api = await openTestApi();
const config = readConfig({ ...process.env, ...api.environment, TANDEM_RUNNERS: "2" });
const worker = await startWorker(config, pino({ level: "silent" }));
afterAll(() => worker.stop());

async function call(method, path, body) {
  const response = await api.send(path, { method, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(`${response.status} ${answer.message}`);
  return answer;
}
const ending = (kind, { id }) =>
  eventually(async () => {
    const state = await api.get(`/${kind}/${id}`);
    return isFinished(state.status) && state;
  });
const run = async (document) =>
  ending("experiments", await call("POST", "/experiments", { ...evaluation, ...document }));
const resumed = async ({ id }) =>
  ending("experiments", await call("POST", `/experiments/${id}/resume`));

const screen = {
  width: 400,
  height: 100,
  elements: [{ id: "0", role: "button", text: "Save", box: [0, 0, 80, 40] }],
};
const steps = range(10).map((number) => ({
  episode: `test-${number}`,
  index: 0,
  split: "test",
  instruction: `Save window ${number}.`,
  screen,
  action: { type: "click", element: "0" },
  target: { boxes: [[0, 0, 80, 40]], elements: ["0"] },
}));
const evaluation = { recipe: "evaluate", dataset: "toolbar" };
await ending("experiments", {
  id: await startImport(api, "toolbar", { "steps.jsonl": lines(steps) }),
});

/** An endpoint on which each call costs a dollar, and of a planner an agent of the same name. */
async function serve(name, { role = "planner", answer = () => '{"mark": 0}', ...settings } = {}) {
  const server = await startScriptedServer(answer);
  onTestFinished(() => server.close());
  const served = { url: server.url, model: "m", prompt: { screenshot: "none" } };
  await call("POST", "/endpoints", { name, role, prices: A_DOLLAR_A_CALL, ...served, ...settings });
  if (role === "planner") await call("POST", "/agents", { name, planner: name });
  return server.requests;
}

async function dollarsBySource(name) {
  const { days } = await call("GET", `/endpoints/${name}/usage`);
  const sources = days.flatMap((day) => day.sources);
  return Object.fromEntries(sources.map(({ source, dollars }) => [source, dollars]));
}

const act = (agent) => api.post(`/agents/${agent}/act`, { instruction: "Save", screen });

async function expectCapped(response) {
  expect([response.status, (await response.json()).message]).toEqual([
    429,
    expect.stringMatching(/daily cap of \$\d.00, which lifts at .* 00:00 UTC.*raise the cap/),
  ]);
  expect(Number(response.headers.get("retry-after"))).toSatisfy(
    (wait) => wait > 0 && wait < 86_402,
  );
}

describe("a budget", () => {
  test("in a variant binds all of that variant's runs and no others, also after a resume", async () => {
    const [thrifty, lavish] = [await serve("thrifty"), await serve("lavish")];
    const variants = { small: { agent: "thrifty", "budget.dollars": 3 }, free: {} };
    const sweep = await run({ agent: "lavish", sweep: { variants, values: { limit: [4, 5] } } });
    expect(sweep.error).toMatch(/sweep\.variants\.small\.budget: .* \$3\.00 of its \$3\.00/);
    expect(thrifty).toHaveLength(3);
    expect(await resumed(sweep)).toMatchObject({ status: "failed" });
    expect(thrifty).toHaveLength(3);

    const raise = { variant: "small", dollars: 9 };
    expect(await call("PUT", `/experiments/${sweep.id}/budget`, raise)).toMatchObject({
      budget: {},
      variants: [{ variant: "small", budget: { dollars: 9 }, spent: { dollars: 3 } }],
    });
    expect(await resumed(sweep)).toMatchObject({ status: "succeeded" });
    expect([thrifty.length, lavish.length]).toEqual([9, 9]);
  });

  test("of the whole sweep binds a variant that has a larger one, over several endpoints", async () => {
    const requests = [await serve("left"), await serve("right")];
    const variants = { left: { budget: { tokens: 1e6 } }, right: { agent: "right" } };
    const sweep = await run({ agent: "left", budget: { tokens: 550 }, sweep: { variants } });
    expect(sweep.error).toContain("budget: the run has spent 550 of its 550 tokens");
    expect(requests.flat()).toHaveLength(5);
  });

  test("among a sweep's values is refused", async () => {
    await serve("varied");
    const sweep = { values: { "budget.dollars": [1, 3] } };
    await expect(run({ agent: "varied", sweep })).rejects.toThrow(
      /^400 sweep.values.budget.dollars: a budget changes no result/,
    );
  });
});

describe("the daily cap", () => {
  test("stops a run resumably, and remembers it once it is deleted", async () => {
    const requests = await serve("runner", { dailyCap: 4 });
    const stopped = await run({ agent: "runner" });
    expect(stopped.error).toContain("$4.00 of its daily cap of $4.00");
    await call("PATCH", "/endpoints/runner", { dailyCap: 10 });
    expect(await resumed(stopped)).toMatchObject({ status: "succeeded" });
    expect(requests).toHaveLength(10);

    await call("DELETE", `/experiments/${stopped.id}`);
    expect(await dollarsBySource("runner")).toEqual({ run: 10 });
    expect((await run({ agent: "runner" })).error).toContain("daily cap");
    expect(requests).toHaveLength(10);
  });

  test("is on by default, and holds for runs and `act` in several processes together", async () => {
    const requests = await serve("shared", { limits: { concurrency: 16 } });
    const running = [run({ agent: "shared" }), run({ agent: "shared" })];
    await eventually(() => requests.length > 0);
    await Promise.all([...running, ...range(24).map(() => act("shared"))]);
    expect(requests).toHaveLength(20);
    expect(await api.get("/endpoints/shared/usage")).toMatchObject({
      dailyCap: 20,
      spentToday: 20,
      cappedUntil: expect.stringMatching(/T00:00:00/),
    });
  });

  test("refuses `act` and rewards with a 429", async () => {
    await serve("actor", { dailyCap: 1 });
    expect((await act("actor")).status).toBe(200);
    await expectCapped(await act("actor"));
    expect(await dollarsBySource("actor")).toEqual({ act: 1 });

    await serve("rewarder", { role: "grounder", dailyCap: 1 });
    const text = "<plan>Save</plan><type>click</type><value></value>";
    const asked = { completions: [{ step: steps[0], text }], grounders: [{ model: "rewarder" }] };
    expect(await call("POST", "/rewards", asked)).toMatchObject({ rewards: [1] });
    await expectCapped(await api.post("/rewards", asked));
    expect(await dollarsBySource("rewarder")).toEqual({ rewards: 1 });
  });

  test("ends a task, which shows what it cost, and refuses the next", async () => {
    const page = `<button onclick="this.textContent += '!'">More</button>`;
    const site = createServer((_, reply) => reply.setHeader("content-type", "text/html").end(page));
    await once(site.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => site.close().closeAllConnections());
    const url = `http://127.0.0.1:${site.address().port}`;
    await call("POST", "/sites", { name: "site", origins: [url] });
    let typed = 0;
    const answer = () => JSON.stringify({ type: "key", keys: String(typed++) });
    await serve("tasker", { dailyCap: 3, answer });

    const order = { agent: "tasker", url, instruction: "Count" };
    const first = await call("POST", "/tasks", { ...order, maxSteps: 2 });
    expect(first.cost).toBe(0);
    expect(await ending("tasks", first)).toMatchObject({ status: "succeeded", cost: 2 });
    expect(await ending("tasks", await call("POST", "/tasks", order))).toMatchObject({
      status: "failed",
      error: expect.stringContaining("$3.00 of its daily cap"),
      cost: 1,
    });
    await expectCapped(await api.post("/tasks", order));
    expect(await dollarsBySource("tasker")).toEqual({ task: 3 });
  });
});
