import { earlierSteps } from "@tandem/core/agents";
import { range } from "@tandem/core/common";
import { apis, DailyCapError, FILTERED, usualPixelLimits } from "@tandem/core/llm";
import { listSpending, totalSpending } from "@tandem/db";
import { createTestStore } from "@tandem/db/testing";
import sharp from "sharp";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { endpointBackend, openEndpoint } from "../backend.ts";
import { EndpointChat } from "../endpoint-chat.ts";
import { probe } from "../probe.ts";
import { A_DOLLAR_A_CALL, addTestEndpoint } from "../testing/endpoints.ts";
import { providers, sizeOf, startProvider } from "../testing/providers.ts";

const KEY = "sk-test-0123456789";
const store = await createTestStore();
afterAll(() => store.close());

async function blank(width, height) {
  const image = sharp({ create: { width, height, channels: 3, background: "white" } });
  return { width, height, image: await store.blobs.put(await image.png().toBuffer()) };
}
const screen = await blank(200, 100);

async function start(api, model, options = {}) {
  const server = await startProvider(api, model);
  onTestFinished(() => server.close());
  const settings = { api, key: KEY, prices: A_DOLLAR_A_CALL, ...options };
  const { id, modelId } = await addTestEndpoint(store, server, settings);
  const open = () => openEndpoint({ store }, modelId);
  const messages = [
    { role: "system", text: "Be brief." },
    { role: "user", text: "Hi" },
  ];
  return {
    server,
    open,
    load: () => endpointBackend.load({ id: modelId }, { store }),
    spent: async () => totalSpending(await listSpending(store.db, id, 1)),
    async ask(request) {
      const chat = new EndpointChat(await open());
      return (await chat.complete([{ messages, count: 1, temperature: 0, ...request }]))[0];
    },
  };
}

describe.each(Object.entries(providers))("%s", (api, provider) => {
  it("draws samples, counts thoughts and cached tokens, and stops at the daily cap", async () => {
    let drawn = 0;
    const model = () => ({ text: `#${++drawn} ${KEY}`, cutOff: drawn === 2 });
    const { server, ask, spent } = await start(api, model, { dailyCap: 2 });
    expect(await ask({ count: 2, temperature: 1 })).toEqual([
      { text: "#1 [key]" },
      { text: "#2 [key]", cutOff: true },
    ]);
    expect(JSON.stringify(server.requests.at(-1))).toContain("Be brief.");
    expect(provider.keyIn(server.headers[0])).toBe(KEY);
    expect(await spent()).toMatchObject({ calls: 2, promptTokens: 200, completionTokens: 20 });
    await expect(ask()).rejects.toThrow(DailyCapError);
    expect(drawn).toBe(2);
  });

  it("plays with its computer tool, and gets back only the calls that were carried out", async () => {
    const seen = [];
    const click = provider.click(50, 25, screen);
    const model = ({ pictures, calls }) => {
      seen.push([pictures.length, calls.filter(({ name }) => name !== "screenshot")]);
      return seen.length < 3 ? { calls: [click, { name: "wait", arguments: {} }] } : { text: "42" };
    };
    const prompt = { dialect: apis[api].toolDialect, earlierScreenshots: 1 };
    const planner = (await (await start(api, model, { prompt })).load()).planner();
    const steps = [];
    for (const _ of range(3)) {
      const history = steps.map(({ action }) => action);
      const observation = { instruction: "Count", history, earlier: earlierSteps(steps), screen };
      const [[draft]] = await planner.draft([observation], { count: 1 });
      steps.push({ ...draft, screen });
    }
    expect(steps.map(({ action }) => action)).toEqual([
      { type: "click", point: [50, 25] },
      { type: "click", point: [50, 25] },
      { type: "finish", status: "done", text: "42" },
    ]);
    expect(seen).toEqual([
      [1, []],
      [2, [click]],
      [2, [click]],
    ]);
  });

  it("gives a filtered request no answer, and does not try it again", async () => {
    const model = vi.fn(provider.filtered);
    const { load, spent } = await start(api, model, { role: "grounder" });
    const groundings = await (await load()).grounder().ground([{ description: "it", screen }]);
    expect(groundings).toEqual([{ unparsable: FILTERED }]);
    expect(model).toHaveBeenCalledOnce();
    // Only Gemini bills it.
    expect((await spent()).promptTokens).toBe(api === "gemini" ? 100 : 0);
  });

  it.each([
    ["noCredit", "credit"],
    ["wrongKey", "lasting"],
  ])("stops at once at %s", async (error, kind) => {
    const model = vi.fn(provider[error]);
    await expect((await start(api, model)).ask()).rejects.toMatchObject({ particulars: { kind } });
    expect(model).toHaveBeenCalledOnce();
  });

  it.each([
    ["a web page", () => new Response("<html>"), /failed: /],
    [
      "a redirect",
      () => new Response(null, { status: 307, headers: { location: "/v1/x" } }),
      /307/,
    ],
    ["silence", () => new Promise(() => {}), /No answer came within 2 s/],
  ])("gives up after %s", async (_, model, message) => {
    const { ask } = await start(api, model, { limits: { retries: 0, timeoutSeconds: 2 } });
    await expect(ask()).rejects.toThrow(message);
  });

  it("passes the connection test's checks, with no key from the environment", async () => {
    for (const name of [
      "OPENAI_API_KEY",
      "ANTHROPIC_API_KEY",
      "ANTHROPIC_AUTH_TOKEN",
      "GEMINI_API_KEY",
    ])
      vi.stubEnv(name, KEY);
    onTestFinished(() => vi.unstubAllEnvs());
    const { server, open } = await start(api, () => ({}), { key: undefined });
    const checks = await probe(await open(), {});
    const passed = checks.filter(({ outcome }) => outcome === "passed").map(({ name }) => name);
    const greedy = api === "gemini" ? ["Temperature"] : [];
    expect(passed).toEqual(["Answers", "Model", "Token cap", ...greedy, "Token counts"]);
    expect(JSON.stringify(server.headers)).not.toContain(KEY);
  });
});

it("merges extra fields into a request, and leaves out those that are null", async () => {
  const thinkingConfig = { thinkingLevel: "low" };
  const generationConfig = { temperature: null, responseLogprobs: null, thinkingConfig };
  const { server, ask } = await start("gemini", () => ({}), { extraBody: { generationConfig } });
  await ask();
  expect(server.requests.map((body) => body.generationConfig)).toEqual([
    { maxOutputTokens: 64, thinkingConfig },
  ]);
});

it("waits as long as Gemini's error says, and takes its rate limit for no lack of credit", async () => {
  const times = [];
  const model = () =>
    times.push(performance.now()) > 1 ? {} : providers.gemini.rateLimited("0.6s");
  expect(await (await start("gemini", model)).ask()).toEqual([{ text: "Next." }]);
  expect(times[1] - times[0]).toBeGreaterThan(550);
  expect(times[1] - times[0]).toBeLessThan(9000);
});

it.each([
  [1920, 1080],
  [1080, 2400],
  [400, 3000],
])("shrinks %ix%i before Claude would, or else is told", async (width, height) => {
  const request = { description: "it", screen: await blank(width, height) };
  const corner = ({ pictures }) => ({
    text: JSON.stringify({ point: Object.values(sizeOf(pictures[0])) }),
  });
  const ground = async (prompt) => {
    const { load } = await start("anthropic", corner, { role: "grounder", prompt });
    return (await load()).grounder().ground([request]);
  };
  expect(await ground(usualPixelLimits("anthropic", "m"))).toMatchObject([
    { point: [width, height] },
  ]);
  await expect(ground({})).rejects.toThrow("exceeds the model's maximum size");
});
