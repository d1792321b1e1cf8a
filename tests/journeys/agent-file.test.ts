import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startServer } from "@tandem/browser/testing";
import { isFinished } from "@tandem/core/experiments";
import { registerAgent } from "@tandem/db";
import { afterAll, expect, test } from "vitest";
import { connectAgent, loadAgent } from "../../packages/agent/src/index.ts";
import { addServedAgent, addUntrainedAgent, addUntrainedModel } from "../recipes/testing/agents.ts";
import { eventually } from "../recipes/testing/lab.ts";
import { launchBrowser } from "../testing/browser.ts";
import { temporaryFolder } from "../testing/command.ts";
import { serveTestApi } from "../testing/served-api.ts";

const api = await serveTestApi();
const lab = { url: api.url, token: (await api.tokenOf("member")).authorization.split(" ")[1] };
await addUntrainedAgent(api.store, "novice");
const { planner } = await addUntrainedAgent(api.store, "dullard", { indifferent: true });
await registerAgent(api.store.db, null, "pointer", { planner, grounder: null, avoidRepeats: true });
const site = await startServer();
const url = site.serve("<button>North</button> <button>East</button> <button>South</button>");
await api.post("/sites", { name: "site", origins: [site.origin], disposable: true });

const folder = await temporaryFolder();
const browser = await launchBrowser();
afterAll(() => rm(folder, { recursive: true }));

async function loadFrom(contents) {
  await writeFile(join(folder, "agent.json"), contents);
  return loadAgent(join(folder, "agent.json"));
}

async function runOnNewPage(agent, instruction, options, start = url) {
  const page = await browser.newPage();
  await page.goto(start);
  return agent.run(page, instruction, options);
}

// The check never holds, so an agent goes on.
const [instruction, options] = ["Go north", { maxSteps: 3, check: { textVisible: "Arrived" } }];
const outcomeOf = ({ ending, steps }) => ({ ending, actions: steps.map(({ action }) => action) });
const outcomeOnPage = async (agent) => outcomeOf(await runOnNewPage(agent, instruction, options));

async function outcomeInLab(agent) {
  const { id } = await (await api.post("/tasks", { agent, url, instruction, ...options })).json();
  return eventually(async () => {
    const task = await api.get(`/tasks/${id}`);
    return isFinished(task.status) && outcomeOf(task);
  });
}

test("from its file, a planner with a grounder takes the steps of its task in the lab", async () => {
  const download = await api.send("/agents/novice/file");
  expect(download.headers.get("content-disposition")).toContain("novice-v1.agent.json");
  const outcome = await outcomeOnPage(await loadFrom(await download.text()));
  expect(outcome.actions).toHaveLength(3);
  expect(outcome).toEqual(await outcomeInLab("novice"));
});

test("from its file and through `act`, an agent avoids what it has tried, as in the lab", async () => {
  const inLab = await outcomeInLab("pointer");
  const file = await api.get("/agents/pointer/file");
  for (const agent of [await loadFrom(JSON.stringify(file)), await connectAgent("pointer", lab)])
    expect(await outcomeOnPage(agent)).toEqual(inLab);

  const repeating = { ...file, spec: { ...file.spec, avoidRepeats: false } };
  expect(await outcomeOnPage(await loadFrom(JSON.stringify(repeating)))).not.toEqual(inLab);
});

test("from its file and through `act`, an agent's critic vetoes a write", async () => {
  // It shares its belief among five buttons alike, and so accepts none.
  const critic = await addUntrainedModel(api.store, "critic", { indifferent: true });
  await api.post("/agents", { name: "doubter", planner, critic, candidates: 2 });
  const start = site.serve(
    `<button onclick="fetch('/go', { method: 'POST' })">Go</button>`.repeat(5),
  );
  const run = (agent) => runOnNewPage(agent, instruction, { ...options, approval: "none" }, start);
  const file = JSON.stringify(await api.get("/agents/doubter/file"));
  for (const agent of [await loadFrom(file), await connectAgent("doubter", lab)])
    expect(await run(agent)).toMatchObject({
      ...{ ending: "vetoed", success: false },
      pending: { target: 'button "Go"', critique: { accepted: false } },
    });
  expect(site.seen.writes).toEqual([]);
});

test("an endpoint's agent has no file, and is driven with its earlier screenshots", async () => {
  const answers = [
    { type: "key", keys: "Tab" },
    { type: "finish", status: "done", text: "3" },
  ];
  const prompt = { screenshot: "plain", earlierScreenshots: 1 };
  const served = await addServedAgent(api.store, (count) => JSON.stringify(answers[count - 1]), {
    prompt,
  });
  expect((await api.get(`/agents/${served.name}/file`)).message).toContain("connectAgent");

  const result = await runOnNewPage(await connectAgent(served.name, lab), "Count the buttons");
  expect(result).toMatchObject({ ending: "finished", answer: "3" });
  const pictures = served.requests.map(
    (request) => JSON.stringify(request).match(/data:image/g).length,
  );
  expect(pictures).toEqual([1, 2]);
});

test("a file or a lab that cannot be used says why", async () => {
  const file = await api.get("/agents/novice/file");
  const text = JSON.stringify(file);
  const { onnx } = file.models[file.spec.grounder];
  for (const [contents, cause] of [
    [text.slice(0, -100), "not all of one"],
    [await (await api.send("/agents/novice/file", { headers: {} })).text(), "It says: Sign in"],
    [JSON.stringify({ ...file, formatVersion: 2, spec: 0 }), "version 2 of the format"],
    [JSON.stringify({ ...file, spec: {} }), "damaged at spec.planner"],
    [text.replace(onnx, onnx.slice(4)), "damaged grounder"],
  ])
    await expect(loadFrom(contents)).rejects.toThrow(cause);
  await expect(runOnNewPage(await loadFrom(text), instruction)).rejects.toThrow("check: is needed");
  await expect(connectAgent("novce", lab)).rejects.toThrow(/404.*novice/);
  await expect(connectAgent("novice", { ...lab, token: "wrong" })).rejects.toThrow("401");
  await expect(connectAgent("novice", { ...lab, url: site.origin })).rejects.toThrow("Is it a lab");
  await expect(connectAgent("novice")).rejects.toThrow("TANDEM_URL");
});
