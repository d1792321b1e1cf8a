import { setTimeout as sleep } from "node:timers/promises";
import { range } from "@tandem/core/common";
import { createTestStore } from "@tandem/db/testing";
import sharp from "sharp";
import { afterAll, expect, it, onTestFinished, vi } from "vitest";
import { endpointBackend, openEndpoint } from "./backend.ts";
import { EndpointChat } from "./endpoint-chat.ts";
import { addTestEndpoint } from "./testing/endpoints.ts";
import {
  choice,
  completion,
  imageOf,
  refusal,
  startScriptedServer,
} from "./testing/scripted-server.ts";

const KEY = "sk-test-0123456789";
const store = await createTestStore();
afterAll(() => store.close());
const blank = sharp({ create: { width: 160, height: 210, channels: 3, background: "white" } });
const screen = {
  width: 160,
  height: 210,
  image: await store.blobs.put(await blank.png().toBuffer()),
};
const AT_ONCE = { "retry-after": "0" };

async function start(answer, options = {}) {
  const server = await startScriptedServer(answer);
  onTestFinished(() => server.close());
  const { modelId } = await addTestEndpoint(store, server, { key: KEY, ...options });
  const open = async () => new EndpointChat(await openEndpoint({ store }, modelId));
  const ask = async ({ text = "Hi", ...request } = {}) => {
    const asked = { messages: [{ role: "user", text }], count: 1, temperature: 0, ...request };
    return (await (await open()).complete([asked]))[0];
  };
  return { server, ask, modelId, load: () => endpointBackend.load({ id: modelId }, { store }) };
}

/** Numbers its choices, so that no two are the same. */
function drawing(most = Infinity) {
  let drawn = 0;
  return ({ n = 1 }) => completion(range(Math.min(n, most)).map(() => choice(`#${++drawn}`)));
}

it.each([
  ["takes n", drawing(), 1],
  ["ignores n", drawing(1), 3],
  ["gives only as many as it has slots", drawing(2), 2],
  [
    "refuses n",
    (
      (draw) => (body) =>
        body.n ? refusal(400, "Too many") : draw(body)
    )(drawing()),
    4,
  ],
])("gets three samples from a server that %s", async (_, answer, requests) => {
  const { server, ask } = await start(answer);
  expect(await ask({ count: 3, temperature: 0.9 })).toEqual(
    ["#1", "#2", "#3"].map((text) => ({ text })),
  );
  expect(server.requests).toHaveLength(requests);
  // With one seed, a server would give one sample three times.
  expect(new Set(server.requests.map(({ seed }) => seed)).size).toBe(Math.min(requests, 3));
});

it("sends the temperature, and never n at temperature 0", async () => {
  const { server, ask } = await start(() => "Hello");
  expect(await ask({ count: 2 })).toEqual([{ text: "Hello" }, { text: "Hello" }]);
  expect(server.requests).toEqual([
    {
      model: "m",
      messages: [{ role: "user", content: "Hi" }],
      max_tokens: 64,
      temperature: 0,
      logprobs: true,
    },
  ]);
  expect(server.headers[0].authorization).toBe(`Bearer ${KEY}`);
});

it("asks again when a server says with status 200 that it broke off", async () => {
  const broken = (finishReason, error) => ({ ...choice("Hel", { finishReason }), error });
  const choices = [
    broken("error", { code: 502, message: "Gone" }),
    broken("abort"),
    choice("Hello"),
  ];
  const { ask } = await start(() => completion([choices.shift()]));
  expect(await ask()).toEqual([{ text: "Hello" }]);
});

it("keeps a short key out of a failure", async () => {
  const { ask } = await start(() => refusal(401, "Received sk-1234."), { key: "sk-1234" });
  await expect(ask()).rejects.toThrow("401 Received [key].");
});

it("learns once what a reasoning model refuses", async () => {
  const { server, ask } = await start((body) => {
    if ("max_tokens" in body) return refusal(400, "Use 'max_completion_tokens' instead.");
    if ("logprobs" in body) return refusal(403, "You are not allowed to request logprobs");
    return "temperature" in body ? refusal(400, "'temperature' does not support 0") : "Hello";
  });
  expect([await ask(), await ask()]).toEqual([[{ text: "Hello" }], [{ text: "Hello" }]]);
  expect(server.requests).toHaveLength(5);
  expect(server.requests[4].max_completion_tokens).toBe(64);
});

it.each([
  ["real", (token) => (/\d/.test(token) ? -0.5 : -3), -0.5],
  ["null", undefined, undefined],
  ["the sentinel", (token) => (token === "8" ? -9999 : -0.5), undefined],
])("grounds on a resized image, when log-probabilities are %s", async (_, logprob, confidence) => {
  const answer = () => completion([choice('{"point_2d": [84, 112]}', { logprob })]);
  const { server, load } = await start(answer, {
    role: "grounder",
    prompt: { dialect: "qwen2.5-vl" },
  });
  const [grounding] = await (await load()).grounder().ground([{ description: "it", screen }]);
  expect([grounding.point, grounding.confidence]).toEqual([[80, 105], confidence]);
  expect(await sharp(imageOf(server.requests[0])).metadata()).toMatchObject({
    width: 168,
    height: 224,
  });
});

it("reads an action from tool_calls when the content is null", async () => {
  const call = {
    name: "computer_use",
    arguments: '{"action": "left_click", "coordinate": [500, 500]}',
  };
  const answer = () =>
    completion([choice(null, { tool_calls: [{ type: "function", function: call }] })]);
  const { load } = await start(answer, { prompt: { dialect: "qwen3-vl" } });
  const planner = (await load()).planner();
  const [[draft]] = await planner.draft([{ instruction: "Press", history: [], screen }], {
    count: 1,
  });
  expect(draft.action).toEqual({ type: "click", point: [80, 105] });
});

it("waits as Retry-After says, and tries an overloaded server again", async () => {
  const times = [];
  const answers = [
    refusal(429, "Slow down", { "retry-after": "0.7" }),
    refusal(503, "Busy", AT_ONCE),
    "Hello",
  ];
  const { ask } = await start(() => times.push(performance.now()) && answers.shift());
  expect(await ask()).toEqual([{ text: "Hello" }]);
  // Its own first pause is at most half a second.
  expect(times[1] - times[0]).toBeGreaterThan(650);
});

it.each([
  ["stays overloaded", () => refusal(503, "Busy", AT_ONCE), 1, /failed 2 times: 503 Busy$/],
  ["quotes the key", () => refusal(401, `Bad key\0${KEY}`), 3, /failed: 401 Bad key \[key\]$/],
  [
    "asks for an hour",
    () => refusal(429, "Later", { "retry-after": "3600" }),
    3,
    /failed: 429 Later$/,
  ],
  [
    "redirects",
    () => new Response(null, { status: 307, headers: { location: "/v1/other" } }),
    3,
    /failed: 307/,
  ],
  ["sends a web page", () => new Response("<html>"), 0, /not a chat completion/],
  ["sends no choices", () => completion([]), 0, /not a chat completion/],
])("gives up on a server that %s", async (_, answer, retries, message) => {
  const { ask } = await start(answer, { limits: { retries } });
  await expect(ask()).rejects.toThrow(message);
});

it.each([
  ["never answers", () => new Promise(() => {})],
  [
    "stalls in its answer",
    () => new Response(new ReadableStream({ start: (body) => body.enqueue(Buffer.from("{")) })),
  ],
])("gives up on a server that %s", async (_, answer) => {
  const { ask } = await start(answer, { limits: { retries: 0, timeoutSeconds: 0.2 } });
  await expect(ask()).rejects.toThrow("No answer came within 0.2 s");
});

it("holds all of its users together to the endpoint's concurrency", async () => {
  let [open, most] = [0, 0];
  const answer = async () => {
    most = Math.max(most, ++open);
    await sleep(40);
    open--;
    return "Hello";
  };
  const { server, ask } = await start(answer, { limits: { concurrency: 2 } });
  await Promise.all(range(6).map((index) => ask({ text: `Hi ${index}` })));
  expect(server.requests).toHaveLength(6);
  expect(most).toBeLessThanOrEqual(2);
});

it("hides a key that an answer quotes, and sends none from the environment", async () => {
  expect(await (await start(() => `Hello ${KEY}`)).ask()).toEqual([{ text: "Hello [key]" }]);
  vi.stubEnv("OPENAI_API_KEY", KEY);
  vi.stubEnv("OPENAI_ORG_ID", KEY);
  onTestFinished(() => vi.unstubAllEnvs());
  const { server, ask } = await start(() => "Hello", { key: undefined });
  await ask();
  expect(JSON.stringify(server.headers)).not.toContain(KEY);
});

it.each([
  [
    "Gemini's compatible route",
    "logprobs",
    [
      {
        error: {
          code: 400,
          message: 'Invalid JSON payload received. Unknown name "logprobs": Cannot find field.',
          status: "INVALID_ARGUMENT",
        },
      },
    ],
  ],
  ["Claude", "temperature", { error: { message: "`temperature` is deprecated for this model." } }],
])("leaves out what %s refuses", async (_, parameter, error) => {
  const { server, ask } = await start((body) =>
    parameter in body ? Response.json(error, { status: 400 }) : "Hello",
  );
  expect(await ask()).toEqual([{ text: "Hello" }]);
  expect(server.requests).toHaveLength(2);
});

it("sends extra fields, and none that they set to null", async () => {
  const extraBody = { logprobs: null, temperature: null, reasoning_effort: "low" };
  const { server, ask } = await start(() => "Hello", { extraBody });
  await ask();
  expect(Object.keys(server.requests[0])).toEqual([
    "model",
    "messages",
    "max_tokens",
    "reasoning_effort",
  ]);
});
