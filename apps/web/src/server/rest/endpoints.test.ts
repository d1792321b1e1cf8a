import { endExperiment, endpoints } from "@tandem/db";
import { expect, test } from "vitest";
import { openTestApi } from "../testing/test-api.ts";

const api = await openTestApi();
const KEY = "sk-test-0123456789";
// No worker runs here, so nothing is ever sent to this address.
const server = { url: "http://models.invalid/v1/", model: "m" };
const call = async (method, path, body) =>
  (await api.send(path, { method, body: JSON.stringify(body) })).json();
const register = (name, role, rest) =>
  call("POST", "/endpoints", { name, role, ...server, ...rest });

test("a key is kept encrypted, is in no reply, and does not follow a new address", async () => {
  const added = await register("keyed", "planner", { key: KEY });
  expect(added).toMatchObject({ url: "http://models.invalid/v1", hasKey: true, version: 1 });
  const tested = await call("POST", "/endpoints/keyed/test", {});
  const paths = [
    "/endpoints",
    "/endpoints/keyed/versions",
    "/models/keyed",
    `/experiments/${tested.id}`,
  ];
  const [row] = await api.store.db.select().from(endpoints);
  expect(api.store.vault.open(row.sealedKey)).toBe(KEY);
  const replies = JSON.stringify([added, tested, await Promise.all(paths.map(api.get))]);
  expect(replies + JSON.stringify(row)).not.toContain(KEY);
  expect(replies).not.toContain(row.sealedKey);

  const url = "http://other.invalid/v1";
  expect(JSON.stringify(await call("PATCH", "/endpoints/keyed", { url }))).toContain(
    "must be given again",
  );
  expect(await call("PATCH", "/endpoints/keyed", { url, key: null })).toMatchObject({
    hasKey: false,
    test: null,
  });
});

test("an edited prompt is a new version, and an agent keeps its own", async () => {
  const first = await register("edited", "planner");
  const { spec } = await call("POST", "/agents", { name: "solo", planner: "edited" });
  expect(await call("PATCH", "/endpoints/edited", { limits: { retries: 0 } })).toMatchObject({
    version: 1,
    limits: { retries: 0, concurrency: 4 },
  });
  const template = "Do this: {{instruction}} {{format}}";
  await call("PATCH", "/endpoints/edited", { prompt: { template } });
  await call("PATCH", "/endpoints/edited", { prompt: { dialect: "ui-tars" } });
  expect((await api.get("/endpoints/edited/versions")).items).toMatchObject([
    { version: 3, prompt: { template, dialect: "ui-tars" } },
    { version: 2, prompt: { template, dialect: "tandem" } },
    { version: 1, prompt: first.prompt, id: spec.planner },
  ]);
  expect((await api.get("/agents/solo")).planner.id).toBe(first.modelId);
});

test("an agent is made of models that fit their roles", async () => {
  await register("words", "planner", { prompt: { points: false } });
  const [grounder, critic] = [
    await register("eyes", "grounder"),
    await register("doubt", "critic"),
  ];
  await register("bench", "judge");
  const made = await call("POST", "/agents", {
    name: "trio",
    planner: "words",
    grounder: "eyes",
    critic: "doubt",
  });
  expect(made.spec).toMatchObject({
    grounder: grounder.modelId,
    guidance: { critic: critic.modelId, candidates: 3 },
  });
  const borrowed = await call("POST", "/agents", {
    name: "trio",
    planner: "words",
    grounder: "trio",
  });
  expect(borrowed).toMatchObject({ version: 2, spec: { grounder: grounder.modelId } });

  for (const [path, body, message] of [
    ["/agents", { name: "a", planner: "words" }, /only describes/],
    ["/agents", { name: "a", planner: "words", grounder: "eyes", critic: "bench" }, /is a judge/],
    ["/agents", { name: "a", planner: "wordz" }, /Did you mean .*words/],
    ["/endpoints", { name: "eyes", role: "grounder", ...server }, /already named/],
    [
      "/endpoints",
      { name: "b", role: "judge", ...server, url: "http://a:b@models.invalid" },
      /without a password/,
    ],
    [
      "/endpoints",
      { name: "b", role: "grounder", ...server, prompt: { template: "{{descripton}}" } },
      /Did you mean .*description/,
    ],
    [
      "/experiments",
      { recipe: "reflux", judge: { kind: "endpoint", model: "doubt" } },
      /not registered as a judge/,
    ],
  ]) {
    const reply = await api.post(path, body);
    expect([reply.status, await reply.text()]).toEqual([400, expect.stringMatching(message)]);
  }
});

test("a run's budget can be changed until it has succeeded", async () => {
  await register("paid", "planner");
  await call("POST", "/agents", { name: "paid", planner: "paid" });
  const { id } = await call("POST", "/experiments", {
    recipe: "evaluate",
    agent: "paid",
    budget: { dollars: 1 },
  });
  expect(await api.get(`/experiments/${id}/usage`)).toMatchObject({
    budget: { dollars: 1 },
    total: { calls: 0 },
  });
  expect((await call("PUT", `/experiments/${id}/budget`, { tokens: 5 })).budget).toEqual({
    tokens: 5,
  });
  await endExperiment(api.store.db, id, { status: "succeeded", agent: null, metrics: {} });
  expect((await api.send(`/experiments/${id}/budget`, { method: "PUT", body: "{}" })).status).toBe(
    409,
  );
});

test("null restores each setting's default, and what is left out stays", async () => {
  const plain = await register("plain", "planner");
  expect(plain).toMatchObject({ prices: null, dailyCap: 20, spentToday: 0 });
  const prompt = {
    system: "Be brief.",
    template: "{{instruction}}",
    points: false,
    minPixels: 2000,
    maxPixels: 9000,
  };
  const limits = { concurrency: 1, timeoutSeconds: 5, retries: 0 };
  const own = { maxTokens: 9, prices: { input: 1, output: 0 }, dailyCap: 3, prompt, limits };
  const nulls = (group) => Object.fromEntries(Object.keys(group).map((name) => [name, null]));
  const change = (body) => call("PATCH", "/endpoints/plain", body);

  await change(own);
  expect(await change({ model: "n" })).toMatchObject(own);
  const after = await change({ ...nulls(own), prompt: nulls(prompt), limits: nulls(limits) });
  expect(after).toMatchObject({ maxTokens: 512, prices: null, dailyCap: null });
  expect([after.prompt, after.limits]).toEqual([plain.prompt, plain.limits]);
});

test.each([{ input: 3 }, { input: 3, output: null }])("the price %j is refused", async (prices) => {
  expect((await register("half", "planner", { prices })).problems).toEqual([
    { field: "prices.output", message: expect.stringContaining("Give both prices") },
  ]);
});

test("saving a prompt of an earlier release as it was makes no new version", async () => {
  const { modelId, prompt } = await register("older", "planner");
  await api.store.db.execute(
    `update models set source = jsonb_set(source::jsonb, '{prompt,version}', '1') where id = '${modelId}'`,
  );
  const saved = { dailyCap: 50, prompt: { ...prompt, version: undefined } };
  expect(await call("PATCH", "/endpoints/older", saved)).toMatchObject({
    version: 1,
    dailyCap: 50,
  });
});

test("an endpoint has an API, with its defaults, its tool and extra fields", async () => {
  expect(await register("usual", "planner")).toMatchObject({ api: "openai-chat", extraBody: {} });
  expect(await register("gateway", "planner", { model: "anthropic/claude" })).toMatchObject({
    prompt: { maxSide: 1568 },
  });
  const extraBody = { output_config: { effort: "low" }, tool_choice: null };
  const prompt = { dialect: "anthropic-computer" };
  const url = "http://models.invalid/v1/messages";
  expect(
    await register("claude", "planner", { api: "anthropic", url, prompt, extraBody }),
  ).toMatchObject({
    url: "http://models.invalid/v1",
    maxTokens: 4096,
    extraBody,
    prompt: { screenshot: "plain", maxSide: 1568, maxPixels: 1_150_000, earlierScreenshots: 4 },
  });
  const change = (body) => call("PATCH", "/endpoints/claude", body);
  expect(await change({ limits: { retries: 1 }, prompt })).toMatchObject({ version: 1, extraBody });
  expect(await change({ extraBody: null })).toMatchObject({ version: 2, api: "anthropic" });
  expect((await api.get("/endpoints/claude")).extraBody).toEqual({});

  for (const [body, fault] of [
    [{ api: "gemini" }, "needs the API anthropic"],
    [{ prompt: { screenshot: "marks" } }, "only for a planner that points, on plain screenshots"],
    [{ extraBody: { stream: true } }, "cannot set"],
    [{ extraBody: { user: "\0" } }, "plain text"],
    [{ extraBody: [] }, "must be a JSON object"],
  ]) {
    expect(JSON.stringify(await change(body))).toContain(fault);
  }
});

test("an endpoint that shows one screenshot keeps to that, though its dialect has more", async () => {
  await register("single", "planner", { prompt: { dialect: "ui-tars", earlierScreenshots: 0 } });
  const change = async (prompt) => (await call("PATCH", "/endpoints/single", { prompt })).prompt;
  expect(await change({ maxPixels: 5000 })).not.toHaveProperty("earlierScreenshots");
  expect(await change({ earlierScreenshots: null })).toMatchObject({ earlierScreenshots: 4 });
  expect(await change({ points: false })).not.toHaveProperty("earlierScreenshots");
});
