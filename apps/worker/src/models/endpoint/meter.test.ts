import { setTimeout as sleep } from "node:timers/promises";
import { range } from "@tandem/core/common";
import { DailyCapError } from "@tandem/core/llm";
import { listSpending, openStore, totalSpending } from "@tandem/db";
import { createTestStore } from "@tandem/db/testing";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { openEndpoint } from "./backend.ts";
import { EndpointChat } from "./endpoint-chat.ts";
import { A_DOLLAR_A_CALL, addTestEndpoint } from "./testing/endpoints.ts";
import { choice, completion, refusal, startScriptedServer } from "./testing/scripted-server.ts";

const store = await createTestStore();
/** With connections of its own, as another process has. */
const otherStore = openStore(store);
afterAll(async () => {
  await otherStore.close();
  await store.close();
});

async function start(answer, options = {}) {
  const server = await startScriptedServer(answer);
  onTestFinished(() => server.close());
  const { id, modelId } = await addTestEndpoint(store, server, {
    prices: A_DOLLAR_A_CALL,
    // So that the server counts several times more than can be foreseen.
    maxTokens: 1,
    ...options,
  });
  const ask = async (index = 0) => {
    const chat = new EndpointChat(
      await openEndpoint({ store: index % 2 ? otherStore : store }, modelId),
    );
    const messages = [{ role: "user", text: `Hi ${index}` }];
    return chat.complete([{ messages, count: 1, temperature: 0 }]);
  };
  const spent = async () => totalSpending(await listSpending(store.db, id, 30));
  return { id, server, ask, spent };
}

it.each([
  [5, 5],
  [4.5, 5],
  [0, 0],
  [undefined, 20],
])("with a daily cap of %s dollars, answers %i of many calls at once", async (dailyCap, calls) => {
  const options = { dailyCap, limits: { concurrency: 32 } };
  const { server, ask, spent } = await start(() => sleep(30, "Hello"), options);
  const settled = await Promise.allSettled(range(24).map(ask));
  expect(server.requests).toHaveLength(calls);
  expect(settled.filter(({ reason }) => reason instanceof DailyCapError)).toHaveLength(24 - calls);
  expect(await spent()).toMatchObject({ calls, dollars: calls, unanswered: 0 });
});

it("sends calls side by side while the cap is far", async () => {
  const held = [];
  let together = 1;
  const answer = () =>
    new Promise((resolve) => {
      if (held.push(resolve) === together) for (const release of held.splice(0)) release("Hello");
    });
  const { ask, spent } = await start(answer);
  await ask();
  together = 4;
  await Promise.all(range(4).map(ask));
  expect(await spent()).toMatchObject({ calls: 5 });
});

it("lifts the cap on the next day", async () => {
  const { id, ask, spent } = await start(() => "Hello", { dailyCap: 1 });
  await ask();
  await expect(ask()).rejects.toThrow(
    /\$1\.00 of its daily cap of \$1\.00, which lifts at \d{4}-\d\d-\d\d 00:00 UTC.*raise the cap/,
  );
  await store.db.execute(`update spending set day = day - 1 where endpoint_id = '${id}'`);
  await ask();
  expect(await spent()).toMatchObject({ calls: 2, dollars: 2 });
});

it.each([
  ["no prices", { prices: null, dailyCap: 0 }, { unpricedCalls: 2, dollars: 0 }],
  ["prices of 0", { prices: { input: 0, output: 0 }, dailyCap: 0 }, { unpricedCalls: 0 }],
  ["no cap", { prices: { input: 1e6, output: 0 }, dailyCap: null }, { dollars: 200 }],
])("counts an endpoint with %s, and does not stop it", async (_, options, expected) => {
  const { ask, spent } = await start(() => "Hello", options);
  await Promise.all(range(2).map(ask));
  expect(await spent()).toMatchObject({ calls: 2, ...expected });
});

it("charges an answer without choices, and no failure that was not billed", async () => {
  const answers = [completion([]), refusal(503, "Busy", { "retry-after": "0" }), "Hello"];
  const { ask, spent } = await start(() => answers.shift());
  await ask();
  expect(await spent()).toMatchObject({ calls: 2, dollars: 2, unanswered: 1 });
});

it.each([
  ["thinking outside completion_tokens", { completion_tokens: 10, total_tokens: 400 }, 100, 300],
  ["a total that is too small", { completion_tokens: 10, total_tokens: 100 }, 100, 10],
  ["only a total", { total_tokens: 130 }, 100, 30],
  ["only zeros, for which it estimates", { prompt_tokens: 0, completion_tokens: 0 }, 1, 2],
])("counts the tokens of %s", async (_, counts, promptTokens, completionTokens) => {
  const usage = { prompt_tokens: 100, ...counts };
  const { ask, spent } = await start(() => completion([choice("Hello")], { usage }));
  await ask();
  expect(await spent()).toMatchObject({ promptTokens, completionTokens });
});
