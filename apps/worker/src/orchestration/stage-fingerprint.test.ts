import { compactTraits } from "@tandem/core/agents";
import { defaultPrompt, promptedTraits } from "@tandem/core/llm";
import { saveDataset, saveModel } from "@tandem/db";
import { createTestStore } from "@tandem/db/testing";
import { afterAll, expect, test } from "vitest";
import { tasksOfJudge } from "../jobs/support/labels.ts";
import { fingerprintOf } from "./stage-fingerprint.ts";

const store = await createTestStore();
afterAll(() => store.close());

const code = "code";
const pages = { "MiniWoB++ pages": "pages" };
const worker = { code, ...pages, browser: "browser" };
const run = "run";
const of = (input, played = null, operation = "predict") =>
  fingerprintOf(store.db, { experimentId: run, operation, input }, played, worker);
const modelOn = (backend) =>
  saveModel(store.db, {
    role: "planner",
    backend,
    ...(backend === "compact" ? compactTraits : promptedTraits(defaultPrompt("planner"), "none")),
    source: { backend },
    exposure: { tasks: [], splits: [] },
  });

test("a stage is shared only if all that it reads can be hashed", async () => {
  expect(await of({ model: await modelOn("compact") })).toEqual({ code });
  expect(await of({}, ["click-test"])).toEqual(worker);
  expect(await of({}, ["shop/buy@12345678"])).toEqual({ code, run });
  expect(await of({ model: await modelOn("endpoint") }, ["click-test"])).toEqual({
    code,
    ...pages,
    run,
  });
  expect(await of({ model: await modelOn("vlm") })).toEqual({ code, run });
  expect(await of({ screenRule: { marks: "segmenter" } })).toEqual({ code, run });
  expect(await of({ screenRule: { marks: "image" } })).toEqual({ code });
  expect(await of({}, null, "importDataset")).toEqual({ run });
});

test.each([
  [["shop/buy@12345678"], { code, run }],
  [["click-test"], worker],
  [[], { code, ...pages, run }],
])(
  "the replay judge's labels depend on where its steps were recorded (%j)",
  async (tasks, expected) => {
    const manifest = { splits: { [`train ${tasks}`]: [] } };
    const facts = { statistics: {}, origin: "explore", protocol: "tandem", warnings: [] };
    const dataset = await saveDataset(store.db, { manifest, tasks, ...facts });
    const job = { judge: { kind: "replay" }, data: { selection: { dataset } } };
    expect(await of(job, await tasksOfJudge(job, { store }), "selfPlay")).toEqual(expected);
  },
);
