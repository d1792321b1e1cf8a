import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { range } from "@tandem/core/common";
import { encodePng } from "@tandem/datasets";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { startHub } from "../../apps/worker/src/testing/hub.ts";
import { startTandem, tandem, temporaryFolder } from "../testing/command.ts";
import { startTestLab } from "../testing/lab.ts";

const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const steps = range(3000).map((number) => ({
  episode: `e${Math.floor(number / 3)}`,
  index: number % 3,
  instruction: `Open item ${Math.floor(number / 3)}`,
  split: number < 600 ? "train" : "test",
  tags: { site: number % 2 ? "shop" : "mail" },
  screen: { width: 1000, height: 1000, image: number === 0 ? "shots/first.png" : undefined },
  action: { type: "click", point: [50, 50] },
  target: { boxes: [[10, 10, 90, 90]] },
}));
/** The first `hits` land in the box. The others miss it narrowly. */
const answers = (hits) =>
  steps.slice(600).map(({ episode, index }, position) => ({
    episode,
    index,
    action: { type: "click", point: [position < hits ? 60 : 110, 50] },
  }));
const misspelt = answers(0).map((answer) => ({ ...answer, action: { type: "click", x: 1, y: 2 } }));

let cwd;
async function save(path, contents) {
  await mkdir(dirname(join(cwd, path)), { recursive: true });
  await writeFile(join(cwd, path), contents);
}
beforeAll(async () => {
  cwd = await temporaryFolder();
  await save("data/steps.jsonl", lines(steps));
  const pixel = { width: 1, height: 1, channels: 3, pixels: new Uint8Array(3) };
  await save("data/shots/first.png", await encodePng(pixel));
  await save("half.jsonl", lines(answers(1200)));
  await save("misspelt.jsonl", lines(misspelt));
  const action = { type: "click", point: [0.05, 0.05] };
  await save("fractions.jsonl", lines(answers(0).map((answer) => ({ ...answer, action }))));
  await save("broken.jsonl", `${lines(steps.slice(1, 3))}{"episode": \n`);
});
afterAll(() => rm(cwd, { recursive: true }));

async function json(parameters, env) {
  const { status, stdout, stderr } = await tandem([...parameters, "--json"], { cwd, env });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

// Most of the time goes into starting commands and waiting for the lab, so the tests overlap.
describe.concurrent("without a lab", () => {
  const env = { TANDEM_HOME: "home" };

  test("inspect counts episodes and steps", async () => {
    expect(await json(["inspect", "data"], env)).toEqual({
      format: "tandem",
      episodes: 1000,
      steps: 3000,
      warnings: [expect.stringContaining("differs in size")],
    });
  });

  test("score prints every verdict, more than a pipe holds", async () => {
    const score = await json(["score", "data", "half.jsonl", "--protocol", "tandem"], env);
    expect(score).toMatchObject({
      protocol: "tandem",
      metrics: { stepSuccess: { value: 0.4, n: 3000 } },
      counts: { missing: 600 },
    });
    expect(score.steps).toHaveLength(3000);
    expect(score.steps[600]).toEqual({ ...answers(1)[0], correct: true });
  });

  test.each([
    ["inspect nothing.jsonl", "nothing.jsonl: no such file"],
    ["import broken.jsonl", "broken.jsonl:3"],
    ["import data/nothing", "data/nothing: no such file"],
    ["import hf:nobody", "OWNER/NAME"],
    ["score data half.jsonl --protocol tandm", 'Did you mean "tandem"?'],
    ["score data half.jsonl --protocol tandem --dialect other", "dialect: "],
    ["score data fractions.jsonl --protocol tandem", "read as coordinates from 0 to 1,"],
    ["submit misspelt.jsonl --dataset any", "All 2400 predictions are unparsable"],
    ["submit broken.jsonl --dataset any", "broken.jsonl:3"],
  ])("%s is bad input", async (command, message) => {
    const { status, stdout, stderr } = await tandem(command.split(" "), { cwd, env });
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toContain(message);
    expect(await readdir(cwd)).not.toContain("home");
  });
});

describe.concurrent("with a lab", () => {
  let hub;
  let lab;
  let env;
  let imported;
  let downloaded;
  async function api(path, body, token = lab.token) {
    const response = await fetch(`${lab.url}/api/v1${path}`, {
      headers: { Authorization: `Bearer ${token}` },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    return response.json();
  }
  async function scored(path, body) {
    const { id, message } = await api(path, body);
    expect(message).toBeUndefined();
    const result = async () => (await api(`/submissions/${id}`)).result;
    return vi.waitUntil(result, { timeout: 60_000, interval: 200 });
  }

  beforeAll(async () => {
    hub = await startHub({ "team/few": { "test.jsonl": lines(steps.slice(600, 606)) } });
    lab = await startTestLab({ HF_ENDPOINT: hub.url, HF_TOKEN: "" });
    env = { TANDEM_URL: lab.url, TANDEM_TOKEN: lab.token };
    [imported, downloaded] = await Promise.all([
      json(["import", "data/steps.jsonl", "--name", "my steps"], env),
      json(["import", "team/few"], env),
    ]);
  });
  afterAll(async () => {
    await lab?.stop();
    hub.close();
  });

  test("a file brings its screenshots, and is the same dataset as its folder", async () => {
    expect(imported).toMatchObject({ status: "succeeded", episodes: 1000, steps: 3000 });
    expect(await json(["import", "data"], env)).toMatchObject({
      name: "data",
      dataset: imported.dataset,
    });
    expect((await api("/datasets/my%20steps")).splits).toMatchObject([
      { name: "test", statistics: { steps: 2400 } },
      { name: "train", statistics: { steps: 600, stepsWithImage: 1 } },
      { name: "validation", statistics: null, carvedFrom: "train" },
    ]);
  });

  test("a name on the hub is downloaded by the lab", () => {
    expect(downloaded).toMatchObject({ name: "few", steps: 6 });
  });

  test("an interrupted upload goes on where it stopped", async () => {
    const instruction = "Scroll. ".repeat(50_000);
    await save("large.jsonl", lines(steps.slice(1, 161).map((step) => ({ ...step, instruction }))));
    const first = startTandem(["import", "large.jsonl"], { cwd, env });
    await first.printed(/% +Upload/);
    first.process.kill("SIGKILL");
    await first.ended;
    const { stdout, stderr } = await tandem(["import", "large.jsonl"], { cwd, env });
    expect(stderr).toContain("Going on with an earlier upload");
    expect(stdout).toContain("160 steps");
  });

  test("submissions are ranked, scored again and compared", async () => {
    const declaring = "--saw pixels,elements --trained-on-these no --cost 1.5".split(" ");
    const declared = { saw: ["pixels", "elements"], trainedOnThese: false, cost: 1.5 };
    const request = { name: "most", dataset: "my steps", predictions: answers(1800) };
    const [{ result: half }, most] = await Promise.all([
      json(["submit", "half.jsonl", "--dataset", "my steps", ...declaring], env),
      scored("/submissions", request),
    ]);
    const [{ entries }] = (await api("/leaderboards")).items;
    expect(entries).toMatchObject([
      { entrant: "most", score: { value: 0.75 }, origin: "submitted", cost: null },
      { entrant: "half", score: { value: 0.5 }, tiedWith: null, ...declared, declared },
    ]);

    const pair = `after=${most.id}&before=${half.id}`;
    expect(await api(`/comparisons?${pair}`)).toMatchObject({
      difference: { value: 0.25, n: 2400 },
      counts: { improved: 600, regressed: 0, unchanged: 1800 },
      boardsDifferIn: [],
    });
    const improved = await api(`/comparisons/items?${pair}&change=improved&limit=1`);
    expect(improved.items).toEqual([{ cluster: "e600", id: "0" }]);
    const wrong = await api(`/results/${half.id}/steps?verdict=wrong&limit=1`);
    expect(wrong.items).toMatchObject([{ episode: "e600", index: 0, cause: "wrong-place" }]);

    const protocol = "androidcontrol-distance";
    const lenient = await scored(`/results/${half.id}/rescore`, { protocol });
    expect(lenient).toMatchObject({ entrant: "half", metrics: { stepSuccess: { value: 1 } } });
    expect(lenient.declared).toEqual(declared);
    const across = await api(`/comparisons?after=${lenient.id}&before=${half.id}`);
    expect(across.boardsDifferIn).toEqual(["protocol"]);
    expect(await api(`/results/${lenient.id}/rescore`, { protocol })).toMatchObject({
      problems: [{ field: "protocol" }],
    });

    const { secret } = await api("/tokens", { name: "someone else" });
    expect(await api("/submissions", request, secret)).toMatchObject({
      problems: [{ field: "name" }],
    });

    await save("most.jsonl", lines(answers(600)));
    const unnamed = await json(["submit", "most.jsonl", "--dataset", "my steps"], env);
    expect(unnamed.name).toBe("most-2");
  });

  test("predictions that are all unparsable are refused at once", async () => {
    expect(
      await api("/submissions", { dataset: "few", predictions: misspelt.slice(0, 6) }),
    ).toMatchObject({
      problems: [{ field: "predictions", message: expect.stringContaining('"point": [x, y]') }],
    });
  });

  test("missing, duplicate and unknown predictions are counted, and do not rank", async () => {
    const [first, second] = answers(2);
    const predictions = [first, first, second, { ...first, episode: "other" }];
    const screenRule = "top 50 by another ranker";
    const result = await scored("/submissions", { dataset: "few", predictions, screenRule });
    expect(result.board).toMatchObject({ screenRule });
    expect(result.counts).toMatchObject({ correct: 2, missing: 4, duplicate: 1, unknown: 1 });
    expect(result.unrankedBecause).toBe("4 of 6 steps have no prediction.");
    expect((await api(`/results/${result.id}`)).warnings).toHaveLength(3);
  });

  // By itself, since a search that is slowed down answers with what it has.
  test("steps are paged across shards, and filtered", { concurrent: false }, async () => {
    const path = "/datasets/my%20steps/steps?split=test";
    const found = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await api(`${path}&tag=site&value=shop&limit=500${cursor}`);
      found.push(...page.items);
      cursor = page.nextCursor && `&cursor=${page.nextCursor}`;
    }
    expect(found).toEqual(steps.slice(600).filter(({ tags }) => tags.site === "shop"));
    expect((await api(`${path}&search=ITEM+999`)).items).toEqual(steps.slice(-3));
    expect((await api(`${path}&actionType=back`)).items).toEqual([]);
    expect(await api(`${path}&cursor=nonsense`)).toMatchObject({ problems: [{ field: "cursor" }] });
  });
});
