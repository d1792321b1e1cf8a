import { execFileSync } from "node:child_process";
import { readdir, readFile, rm } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { addTestEndpoint } from "../../apps/worker/src/models/endpoint/testing/endpoints.ts";
import {
  promptOf,
  startScriptedServer,
} from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { trainerFolder } from "../../apps/worker/src/models/vlm/install.ts";
import { checkout } from "../../bin/folders.js";
import { overlay } from "../../packages/core/src/experiments/recipes/sweep.ts";
import { readDocument } from "../../packages/datasets/src/files/document.ts";
import { importFiles } from "../recipes/testing/datasets.ts";
import { temporaryFolder } from "../testing/command.ts";
import { openLab } from "./testing/lab.ts";
import { corpus } from "./testing/signs.ts";

// Each file of examples/paper runs to its end, changed only in size.

const papers = join(checkout, "examples", "paper");
const folder = await temporaryFolder();
const bases = { "qwen2.5-vl": join(folder, "older"), "qwen3-vl": join(folder, "newer") };

/** The learning rate belongs to a model's size: random weights learn nothing at a 7B model's. */
const small = { batchSize: 4, lora: { gpus: 0, learningRate: 0.01, maxTokens: 64 } };
const sizes = {
  "co-epg-mind2web.yaml": {
    ...{ rounds: 2, samples: 1, plannerSteps: 60, grounderSteps: 60 },
    "grpo.steps": 4,
  },
  "guidnav-aitw.yaml": { subset: { train: 12, heldOut: 5 }, criticSteps: 20 },
  "reflux-androidcontrol.yaml": {
    ...{ rounds: 1, demonstrations: 9, plannerSteps: 50, criticSteps: 20, reinforceSteps: 2 },
    "judge.share": 0.7,
  },
};

const tags = (words, type, value = "") =>
  `<plan>${words}</plan><type>${type}</type><value>${value}</value>`;
const TARGET = '{"point_2d": [42, 28]}';
const plain = { screenshot: "plain", points: false };
const pixels = { dialect: "qwen2.5-vl" };
const proposals = [
  { type: "click", point: [42, 28] },
  { type: "type", text: "Oslo" },
  { type: "finish", status: "done" },
].map((action) => JSON.stringify(action));
let proposed = 0;

/** Each endpoint that the files name: its role, its prompt, and its answer to a request's text. */
const endpoints = {
  "pool-planner-a": ["planner", plain, () => tags("the Train field", "type", "Oslo")],
  "pool-planner-b": ["planner", plain, () => tags("the Home link", "select", "Bergen")],
  "pool-planner-c": ["planner", plain, () => tags("the Train field", "click")],
  "pool-grounder-a": ["grounder", pixels, () => TARGET],
  "pool-grounder-b": ["grounder", pixels, (text) => (text.includes("Train") ? TARGET : "Nowhere")],
  "pool-grounder-c": ["grounder", pixels, () => TARGET],
  policy: ["planner", { screenshot: "marks" }, () => proposals[proposed++ % proposals.length]],
  judge: [
    "judge",
    {},
    (text) =>
      JSON.stringify({
        reason: "The field comes first.",
        right: text.includes("Proposed action: click"),
        correctionRight: null,
        complete: false,
      }),
  ],
};

let lab;
let server;
beforeAll(async () => {
  const imports = [
    trainerFolder,
    join(trainerFolder, "tests"),
    join(checkout, "packages", "datasets", "src", "fixtures"),
  ];
  const words = `Find a train. Oslo ${TARGET} ${tags("the Train field", "click")}`;
  execFileSync(
    process.env.TANDEM_TRAINER_PYTHON,
    ["-B", join(import.meta.dirname, "testing", "make_rehearsal.py"), folder],
    {
      env: { ...process.env, PYTHONPATH: imports.join(delimiter) },
      input: [
        words,
        ...Object.keys(bases).map((dialect) => corpus({ dialect, points: true })),
      ].join("\n"),
      stdio: "pipe",
    },
  );
  lab = await openLab();
  for (const name of ["mind2web", "aitw", "androidcontrol"]) {
    const files = {};
    for (const file of await readdir(join(folder, name)))
      files[file] = await readFile(join(folder, name, file));
    expect(await importFiles(lab, name, files)).toMatchObject({ status: "succeeded", error: null });
  }
  server = await startScriptedServer((body) => endpoints[body.model][2](promptOf(body)));
  for (const [name, [role, prompt]] of Object.entries(endpoints))
    await addTestEndpoint(lab.store, server, { name, model: name, role, prompt });
});
afterAll(async () => {
  await lab?.close();
  await server?.close();
  await rm(folder, { recursive: true });
});

async function rehearse(file, dialect, changes = {}) {
  const paper = await readDocument(join(papers, file));
  const start = Object.entries(paper.start).flatMap(([role, { base }]) =>
    base ? [[`start.${role}.base`, bases[dialect]]] : [],
  );
  const smaller = { ...small, ...sizes[file], ...Object.fromEntries(start), ...changes };
  const run = await lab.run(overlay(paper, smaller));
  const log = await lab.logOf(run.id);
  expect(run, log).toMatchObject({ status: "succeeded", error: null });

  const trained =
    await lab.rows(`select role, source from models join experiment_stages using (stage_key)
    where experiment_id = '${run.id}' and weights is not null`);
  expect(new Set(trained.map(({ source }) => source.prompt.dialect))).toEqual(new Set([dialect]));
  return { ...run, log, trained: trained.map(({ role }) => role).sort() };
}

it("leaves out no file, and each has a budget", async () => {
  expect(Object.keys(sizes)).toEqual((await readdir(papers)).sort());
  for (const file of Object.keys(sizes))
    expect((await readDocument(join(papers, file))).budget.tokens).toBeGreaterThan(0);
});

it.concurrent.for([
  ["qwen2.5-vl", 2],
  ["qwen3-vl", 1],
])("runs Co-EPG on Multimodal-Mind2Web with %s", async ([dialect, rounds], { skip }) => {
  skip(rounds > 1 && Boolean(process.env.CI), "CI has time for one of the two.");
  const run = await rehearse("co-epg-mind2web.yaml", dialect, { rounds });
  expect(run.trained).toHaveLength(3 * rounds);
  expect(run.metrics.stepSuccess.n).toBe(6);
  expect(run.metrics.stepSuccess.value).toBeGreaterThanOrEqual(0.5);
});

it.concurrent("runs GuidNav on AitW", async () => {
  const run = await rehearse("guidnav-aitw.yaml", "qwen2.5-vl");
  expect(run.trained).toContain("critic");
  expect(run.metrics.criticAccuracy.n).toBeGreaterThan(0);

  // The subsets: 12 of 18 training steps, and 3 of 6 held-out ones.
  expect(run.log).toContain("starts from 12 demonstrated steps");
  expect(run.metrics.stepSuccess.n).toBe(3);
  // What the file's budget reckons with.
  expect(proposed).toBeLessThanOrEqual(5 * 12 + 11 * 3);
  expect(
    await lab.rows(
      `select distinct unranked_because from results where experiment_id = '${run.id}'`,
    ),
  ).toEqual([{ unranked_because: "A trial on part of the split." }]);
});

it.concurrent("runs reflux on AndroidControl", async () => {
  const run = await rehearse("reflux-androidcontrol.yaml", "qwen2.5-vl");
  expect(run.trained).toEqual(["critic", "critic", "planner", "planner"]);
  expect(run.log).toMatch(/Round 1: practise: the judge labelled [1-9]/);
  expect(run.metrics.stepSuccess.n).toBe(6);
});
