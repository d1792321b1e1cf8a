import { parseSuite } from "@tandem/core/environments";
import { addSuite, listWorkerSuites } from "@tandem/db";
import { afterAll, expect, test } from "vitest";
import { eventually, openTestLab } from "./testing/lab.ts";

const lab = await openTestLab({ TANDEM_RUNNERS: "2", TANDEM_APPS: "examples/apps" });
afterAll(() => lab.close());
await eventually(async () =>
  (await listWorkerSuites(lab.store.db)).some(({ name }) => name === "apps/notes"),
);

// Its second wording, and the test's, are too far from the demonstrated one to be taken for it.
const task = {
  name: "delete-note",
  values: { note: { query: "notes" } },
  instruction: ["Delete the note {note.title}", 'The note "{note.title}" has had its day'],
  testInstruction: 'The note "{note.title}" has now had its day.',
  check: { state: "$not($exists(notes[id = $note.id]))" },
  mayChange: ["notes[id = $note.id]"],
  solution: [{ click: { role: "button", name: "Delete", row: "{note.title}" } }],
};
const suite = parseSuite({ name: "clutter", site: "apps/notes", state: {}, tasks: [task] });
await addSuite(lab.store.db, suite, "test");
const reference = { suite: "clutter" };

async function expectComplete(run) {
  expect(run).toMatchObject({ status: "succeeded", error: null });
  expect(
    await lab.rows(`select 1 from experiment_stages where experiment_id = '${run.id}'`),
  ).toHaveLength(run.stageCount);
}

test("reflux learns a wording from its own tries, which only the checker judges", async () => {
  const run = await lab.run({ name: "practised", recipe: "reflux", reference, rounds: 1 });
  await expectComplete(run);
  expect(run.metrics).toMatchObject({ stepSuccess: { value: 1 }, gain: { value: 1 } });
  expect((await lab.rows("select 1 from reviews")).length).toBeGreaterThan(0);
});

test("a critic that has learned so lets an unsure planner go on, in a browser", async () => {
  const run = await lab.run({ name: "guided", recipe: "train-critic", reference });
  await expectComplete(run);
  expect(run.metrics).toMatchObject({ successRate: { value: 1 }, harmRate: { value: 0 } });
  expect(run.metrics.gain.value).toBeGreaterThan(0);
});

test("the judge checker is refused where there is no suite to try", async () => {
  await expect(
    lab.submit({ recipe: "reflux", dataset: "practised", judge: { kind: "checker" } }),
  ).rejects.toThrow(/needs reference.suite/);
});
