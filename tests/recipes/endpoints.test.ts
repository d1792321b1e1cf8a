import { episodeSchema } from "@tandem/core/agents";
import { apis, FILTERED, usualPixelLimits } from "@tandem/core/llm";
import {
  getJson,
  labAuthor,
  listRunUsage,
  listSpending,
  listStagesOfOperation,
  registerAgent,
  resumeExperiment,
  setBudget,
  submitSystemRun,
  totalUsage,
} from "@tandem/db";
import sharp from "sharp";
import { afterAll, expect, it, onTestFinished } from "vitest";
import {
  A_DOLLAR_A_CALL,
  addTestEndpoint,
} from "../../apps/worker/src/models/endpoint/testing/endpoints.ts";
import {
  providers,
  sizeOf,
  startProvider,
} from "../../apps/worker/src/models/endpoint/testing/providers.ts";
import {
  choice,
  completion,
  imageOf,
  promptOf,
  refusal,
  startScriptedServer,
} from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { openTestLab } from "./testing/lab.ts";

const lab = await openTestLab({ TANDEM_RUNNERS: "1" });
const { db } = lab.store;
afterAll(() => lab.close());

async function serve(answer, options) {
  const server = await (options.api
    ? startProvider(options.api, answer)
    : startScriptedServer(answer));
  onTestFinished(() => server.close());
  const { id, name, modelId } = await addTestEndpoint(lab.store, server, options);
  await registerAgent(db, null, name, { planner: modelId, grounder: null, avoidRepeats: false });
  return { server, id, name, modelId };
}

const usageOf = async ({ id }) => totalUsage(await listRunUsage(db, id));
async function resumed({ id }) {
  await resumeExperiment(lab.store, id);
  return lab.ending(id);
}

/** Solves enter-text in two steps, from the prompt's list of elements. */
function solve(body) {
  const prompt = promptOf(body);
  const markOf = (role) => prompt.match(new RegExp(`^\\[(\\d+)\\].*"role":"${role}"`, "m"))[1];
  const [, text] = prompt.match(/Enter "(.*?)"/);
  const first = prompt.includes("Nothing has been done");
  return JSON.stringify(
    first
      ? { type: "type", text, mark: markOf("textbox") }
      : { type: "click", mark: markOf("button") },
  );
}

it("stops at its budget, an outage or another model, pays nothing twice, and teaches a compact agent", async () => {
  let reply = (body) => solve(body);
  const options = { prices: A_DOLLAR_A_CALL, limits: { retries: 1 } };
  const { server, name } = await serve((body) => reply(body), options);
  const lessons = { suite: "miniwob", tasks: ["enter-text"], episodes: 2 };
  const run = await lab.run({
    recipe: "teach",
    agent: name,
    ...lessons,
    validationEpisodes: 0,
    budget: { dollars: 3 },
  });
  expect(run).toMatchObject({
    status: "failed",
    error: expect.stringContaining("spent $3.00 of its $3.00"),
  });
  expect(server.requests).toHaveLength(3);

  await setBudget(db, run, { dollars: 100 }, "test");
  reply = () => refusal(503, "Busy", { "retry-after": "0" });
  expect((await resumed(run)).error).toMatch(
    /failed 2 times: 503 Busy\. This does not count against the agent/,
  );
  reply = (body) => completion([choice(solve(body))], { model: "other" });
  expect((await resumed(run)).error).toContain('model has changed from "m" to "other"');

  reply = (body) => solve(body);
  expect(await resumed(run)).toMatchObject({
    status: "succeeded",
    metrics: { successRate: { value: 1, n: 2 } },
  });
  // Four steps, and the other model's one answer.
  expect(await usageOf(run)).toMatchObject({
    calls: 5,
    cost: 5,
    promptTokens: 500,
    failures: 2,
    reused: 3,
  });

  await lab.run({
    name: "lessons",
    recipe: "teach",
    agent: name,
    ...lessons,
    validationEpisodes: 1,
  });
  const network = { width: 16, layers: 1, grounderLayers: 1 };
  const pupil = await lab.run({
    recipe: "fine-tune",
    dataset: "lessons",
    steps: 40,
    batchSize: 6,
    learningRate: 0.01,
    network,
  });
  expect(pupil).toMatchObject({
    status: "succeeded",
    metrics: { typeAccuracy: { value: 1, n: 2 } },
  });
});

it("asks again in each run, and warns when the points land as if by chance", async () => {
  const { server, name } = await serve(() => '{"point": [990, 10]}', {
    prompt: { dialect: "gemini" },
  });
  const trial = {
    recipe: "evaluate",
    agent: name,
    suite: "miniwob",
    tasks: ["click-test"],
    screenshots: false,
    seeds: [1],
  };
  const { id, status } = await lab.run(trial);
  expect(status).toBe("succeeded");
  const warnings = await lab.rows(
    `select message from logs where experiment_id = '${id}' and level = 'warning'`,
  );
  expect(warnings).toContainEqual({
    message: expect.stringMatching(/^Grounding is near chance: 0 of/),
  });
  const asked = server.requests.length;
  expect((await lab.run({ ...trial, budget: { tokens: 1 } })).error).toContain(
    "110 of its 1 tokens",
  );
  expect(server.requests).toHaveLength(asked + 1);
});

const COLOURS = { red: [1, 0, 0], green: [0, 1, 0], blue: [0, 0, 1], yellow: [1, 1, 0] };

const colourIn = (body) => COLOURS[JSON.stringify(body).match(/the (\w+) button/)?.[1]];

/** Where a colour is in a picture, as thousandths with y first. */
async function locate(wanted, picture) {
  const pixels = await sharp(picture)
    .resize(50, 50, { fit: "fill" })
    .removeAlpha()
    .raw()
    .toBuffer();
  const found = [...Array(2500).keys()].filter((cell) =>
    wanted.every((on, part) => (on ? pixels[3 * cell + part] > 140 : pixels[3 * cell + part] < 40)),
  );
  const middle = (place) =>
    Math.round((found.reduce((total, cell) => total + place(cell) + 0.5, 0) / found.length) * 20);
  return [middle((cell) => Math.floor(cell / 50)), middle((cell) => cell % 50)];
}

async function findButton(body) {
  const wanted = colourIn(body);
  return wanted ? JSON.stringify({ point: await locate(wanted, imageOf(body)) }) : "Hello.";
}

async function connectionOf({ name, modelId }) {
  const { id } = await submitSystemRun(
    lab.store,
    { name, systemRecipe: "test-endpoint", settings: { model: modelId } },
    labAuthor("test"),
  );
  expect(await lab.ending(id)).toMatchObject({ status: "succeeded" });
  return (await listStagesOfOperation(db, id, "testEndpoint"))[0].output;
}

it("tests a connection, and names the dialect that fits", async () => {
  const { server, ...endpoint } = await serve(findButton, {
    prompt: { dialect: "qwen2.5-vl" },
  });
  const output = await connectionOf(endpoint);
  expect(await listSpending(db, endpoint.id, 2)).toMatchObject([{ source: "test", calls: 15 }]);
  expect(server.requests).toHaveLength(15);
  const noted = output.checks
    .filter(({ outcome }) => outcome !== "passed")
    .map((check) => check.name);
  expect(noted).toEqual(["Several choices", "Log-probabilities"]);
  expect(output.calibration).toMatchObject({
    space: "0 to 1000, y before x",
    matches: false,
    dialects: ["gemini"],
    spaces: { 0: { hits: 12 } },
  });
});

const withTool = (api) => ({
  api,
  prompt: { dialect: apis[api].toolDialect, earlierScreenshots: 4, ...usualPixelLimits(api, "") },
});

it.each(Object.keys(providers))("tests and calibrates the computer tool of %s", async (api) => {
  const model = async ({ body, pictures }) => {
    if (!body.tools) return {};
    const size = sizeOf(pictures.at(-1));
    const [y, x] = await locate(colourIn(body), Buffer.from(pictures.at(-1), "base64"));
    return {
      calls: [providers[api].click((x * size.width) / 1000, (y * size.height) / 1000, size)],
    };
  };
  const { checks, calibration } = await connectionOf(await serve(model, withTool(api)));
  expect(checks.slice(-2)).toMatchObject([
    { name: "Images", outcome: "passed" },
    { name: "Computer use", outcome: "passed" },
  ]);
  expect(calibration).toMatchObject({ matches: true, spaces: { 0: { hits: 12 } } });
});

it("plays turn by turn with a provider's tool, past a filtered request and a lack of credit", async () => {
  const { filtered, noCredit } = providers.anthropic;
  const scroll = { name: "scroll", arguments: { scroll_direction: "down", scroll_amount: 3 } };
  const script = [filtered, () => ({ calls: [scroll] }), noCredit, () => ({ text: "Done." })];
  const shown = [];
  const model = ({ pictures }) => shown.push(pictures.length) && script.shift()();
  const { name } = await serve(model, { ...withTool("anthropic"), prices: A_DOLLAR_A_CALL });
  const trial = { suite: "miniwob", tasks: ["click-test"], seeds: [1, 2] };
  const run = await lab.run({ recipe: "evaluate", agent: name, ...trial });
  expect(run.error).toContain("credit is used up");

  expect(await resumed(run)).toMatchObject({ status: "succeeded" });
  const rows = await lab.rows(
    `select blob from episodes join experiment_stages using (stage_key) where experiment_id = '${run.id}' order by seed`,
  );
  const played = rows.map(({ blob }) => getJson(lab.store.blobs, blob, episodeSchema));
  expect(await Promise.all(played)).toMatchObject([
    { ending: "stuck", steps: [{ unparsable: FILTERED }] },
    { steps: [{ action: { type: "scroll" } }, { action: { type: "finish", text: "Done." } }] },
  ]);
  expect(shown).toEqual([1, 1, 2, 2]);
  expect(await usageOf(run)).toMatchObject({ calls: 2, cost: 2, reused: 1 });
});
