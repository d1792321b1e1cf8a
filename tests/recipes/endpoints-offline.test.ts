import { range, sum } from "@tandem/core/common";
import {
  listLeaderboards,
  listRunUsage,
  registerAgent,
  resumeExperiment,
  setBudget,
  totalUsage,
} from "@tandem/db";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import {
  A_DOLLAR_A_CALL,
  addTestEndpoint,
} from "../../apps/worker/src/models/endpoint/testing/endpoints.ts";
import { providers } from "../../apps/worker/src/models/endpoint/testing/providers.ts";
import {
  choice,
  completion,
  promptOf,
  refusal,
  startScriptedServer,
} from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { importFiles, lines } from "./testing/datasets.ts";
import { openTestLab } from "./testing/lab.ts";

const lab = await openTestLab({ TANDEM_RUNNERS: "1" });
const { db } = lab.store;
afterAll(() => lab.close());

const WORDS = ["Save", "Open", "Print", "Share"];
const elements = WORDS.map((text, place) => ({
  id: String(place),
  role: "button",
  text,
  box: [100 * place, 0, 100 * place + 80, 40],
}));
const steps = Object.entries({ train: 8, validation: 2, test: 4 }).flatMap(([split, count]) =>
  range(count).map((number) => {
    const { id, text, box } = elements[number % WORDS.length];
    return {
      episode: `${split}-${number}`,
      index: 0,
      split,
      instruction: `Press ${text} in window ${number}.`,
      screen: { width: 400, height: 100, elements },
      action: { type: "click", element: id },
      target: { boxes: [box], elements: [id] },
    };
  }),
);
await importFiles(lab, "toolbar", { "steps.jsonl": lines(steps) });

/** A model that reads the list of elements. Each call costs a dollar. */
async function serve(role, answer, { points, ...options } = {}) {
  const server = await startScriptedServer(answer);
  onTestFinished(() => server.close());
  const prompt = { screenshot: "none", points };
  const endpoint = await addTestEndpoint(lab.store, server, {
    role,
    prompt,
    prices: A_DOLLAR_A_CALL,
    dailyCap: null,
    ...options,
  });
  return { ...endpoint, requests: server.requests };
}

const wanted = (body) => promptOf(body).match(/Press (\w+)/)[1];
const markOf = (body, text) =>
  promptOf(body).match(new RegExp(`^\\[(\\d+)\\].*"text":"${text}"`, "m"))[1];
const click = (body, text) => JSON.stringify({ type: "click", mark: markOf(body, text) });
const usageOf = async ({ id }) => totalUsage(await listRunUsage(db, id));
const logOf = async ({ id }) =>
  (await lab.rows(`select message from logs where experiment_id = '${id}'`))
    .map(({ message }) => message)
    .join("\n");

describe("an endpoint agent on a dataset", () => {
  async function evaluate(answer, { budget, limit, ...options } = {}) {
    const served = await serve("planner", answer, { points: true, ...options });
    const { name, modelId } = served;
    await registerAgent(db, null, name, { planner: modelId, grounder: null, avoidRepeats: false });
    const run = await lab.run({
      recipe: "evaluate",
      agent: name,
      dataset: "toolbar",
      budget,
      limit,
    });
    return { ...served, run };
  }
  const entryOf = async (name) =>
    (await listLeaderboards(lab.store, { limit: 10 })).items
      .flatMap(({ entries }) => entries)
      .find(({ entrant }) => entrant === name);

  it("ranks with its whole cost, also after a stop at its budget", async () => {
    const { name, run, requests } = await evaluate(
      (body) => (wanted(body) === "Share" ? "I give up." : click(body, wanted(body))),
      { budget: { dollars: 2 } },
    );
    expect(run.error).toContain("spent $2.00 of its $2.00");
    expect(await entryOf(name)).toBeUndefined();

    await setBudget(db, run, { dollars: 10 }, "test");
    await resumeExperiment(lab.store, run.id);
    expect(await lab.ending(run.id)).toMatchObject({ status: "succeeded" });
    expect(await logOf(run)).toContain("Unparsable predictions, counted as wrong");
    expect(requests).toHaveLength(4);
    expect(await entryOf(name)).toMatchObject({
      cost: 4,
      saw: ["elements"],
      metrics: { stepSuccess: { value: 0.75, n: 4 } },
    });
  });

  it("has an unknown cost, and not none, without prices", async () => {
    const { name } = await evaluate((body) => click(body, "Save"), { prices: null });
    expect(await entryOf(name)).toMatchObject({ cost: null });
  });

  it.each(["Too long", "Filtered"])(
    "goes on past a step that is refused as %s, and then does not rank",
    async (reason) => {
      const { name, run } = await evaluate((body) =>
        wanted(body) === "Print" ? refusal(400, reason) : click(body, wanted(body)),
      );
      expect(run).toMatchObject({ status: "succeeded", metrics: { stepSuccess: { value: 0.75 } } });
      expect(await logOf(run)).toContain("1 of 4 steps have no prediction");
      expect(await logOf(run)).toContain(`400 ${reason}`);
      expect(await usageOf(run)).toMatchObject({ calls: 3 });
      expect(await entryOf(name)).toBeUndefined();
    },
  );

  it("goes on when a job's only episode is filtered", async () => {
    const { run } = await evaluate(() => refusal(400, "Filtered"), { limit: 1 });
    expect(run).toMatchObject({ status: "succeeded", metrics: { stepSuccess: { value: 0 } } });
  });

  it("stops when its credit is used up, and then asks only for what it lacks", async () => {
    let credit = 2;
    const { name, run, requests } = await evaluate(
      (body) => (credit-- > 0 ? click(body, wanted(body)) : providers.anthropic.noCredit()),
      { limits: { concurrency: 1 } },
    );
    expect(run.error).toMatch(
      /credit is used up: 400 Your credit balance.*Resume once there is more/,
    );
    credit = 2;
    await resumeExperiment(lab.store, run.id);
    expect(await lab.ending(run.id)).toMatchObject({ status: "succeeded" });
    expect(requests).toHaveLength(5);
    expect(await entryOf(name)).toMatchObject({ metrics: { stepSuccess: { value: 1, n: 4 } } });
  });

  it("stops if the server refuses every step", async () => {
    const { run } = await evaluate(() => refusal(400, "Too long"));
    expect(run).toMatchObject({ status: "failed", error: expect.stringContaining("400 Too long") });
  });
});

it("has endpoints write, verify and reward Co-EPG's plans", async () => {
  // Only a verifier can tell that its plans for Share name the wrong button.
  const writer = await serve(
    "planner",
    (body) => {
      const text = wanted(body).replace("Share", "Save");
      return `<plan>"${text}"</plan><type>click</type><value></value>`;
    },
    { points: false },
  );
  const find = (body) => {
    const text = promptOf(body).match(/Find this: .*?"(\w+)"/)?.[1];
    const answer = text ? `{"mark": ${markOf(body, text)}}` : "I see none.";
    return completion([choice(answer, { logprob: () => -0.25 })]);
  };
  const [verifier, rewarder] = [await serve("grounder", find), await serve("grounder", find)];
  const run = await lab.run({
    recipe: "co-epg",
    dataset: "toolbar",
    pools: { planners: [writer.name], verifiers: [verifier.name] },
    reward: { fixed: [rewarder.name] },
    network: { width: 16, layers: 1, grounderLayers: 1 },
    ...{ rounds: 1, plannerSteps: 60, grounderSteps: 60, batchSize: 4, learningRate: 0.01 },
    samples: 2,
    grpo: { steps: 2, groupSize: 4 },
  });
  expect(run).toMatchObject({ status: "succeeded", error: null });
  expect(await logOf(run)).toContain(`The first plans are written by ${writer.name}.`);

  const [purity] = await lab.rows(
    `select y from curve_points where owner = '${run.id}' and series = 'plans that ground' and x = 0`,
  );
  expect(purity.y).toBe(0.75);
  expect(writer.requests).toHaveLength(8 * 2);
  const [{ content }] = await lab.rows(
    `select content from reports where experiment_id = '${run.id}' and title like '%groups'`,
  );
  expect(content.grounders).toEqual([rewarder.name, "trained grounder"]);
  const votes = content.groups.flatMap(({ plans }) => plans.map((plan) => plan.votes[0]));
  expect(votes).toContainEqual(expect.objectContaining({ hit: true, confidence: -0.25 }));
  const calls = sum([writer, verifier, rewarder].map(({ requests }) => requests.length));
  expect(await usageOf(run)).toMatchObject({ calls, cost: calls });
});

it("goes on past filtered requests while plans are written, verified and rewarded", async () => {
  const { filtered } = providers["openai-responses"];
  const write = (body) =>
    wanted(body) === "Print"
      ? filtered()
      : `<plan>"${wanted(body)}"</plan><type>click</type><value></value>`;
  let asked = 0;
  const find = (body) => {
    const text = promptOf(body).match(/Find this: .*?"(\w+)"/)?.[1];
    return text && text !== "Open" ? `{"mark": ${markOf(body, text)}}` : filtered();
  };
  const writer = await serve("planner", write, { points: false });
  const verifier = await serve("grounder", find);
  const rewarder = await serve("grounder", (body) => (asked++ % 2 ? find(body) : filtered()));
  const run = await lab.run({
    recipe: "co-epg",
    dataset: "toolbar",
    pools: { planners: [writer.name], verifiers: [verifier.name] },
    reward: { fixed: [rewarder.name] },
    network: { width: 16, layers: 1, grounderLayers: 1 },
    ...{ rounds: 1, plannerSteps: 60, grounderSteps: 10, batchSize: 4, learningRate: 0.01 },
    samples: 1,
    grpo: { steps: 2, groupSize: 4 },
  });
  expect(run).toMatchObject({ status: "succeeded", error: null });
  for (const { name } of [writer, verifier, rewarder])
    expect(await logOf(run)).toContain(`The endpoint ${name} filtered a request`);
});
