import { expect, test } from "vitest";
import { solutionPolicy } from "./solution-player.ts";

const elements = [
  { id: "1", role: "button", text: "Delete", states: ["covered"] },
  { id: "2", role: "link", text: "SO-1", group: "a" },
  { id: "3", role: "button", text: "Delete", group: "a" },
  { id: "4", role: "link", text: "SO-12", group: "b" },
  { id: "5", role: "button", text: "Delete", group: "b" },
  { id: "6", role: "combobox", label: "Status:", value: "Open", options: ["Open", "Paid"] },
];
const situation = { observation: { instruction: "", history: [], screen: { elements } } };
const decide = (...steps) => solutionPolicy({ steps, answer: "42" }).decide(situation, []);
const gaveUp = { type: "finish", status: "impossible" };

test.each([
  [{ click: { name: "delete" } }, { element: "3" }],
  [{ click: { name: "Delete", row: "SO-12" } }, { element: "5" }],
  [{ click: { role: "button", after: "SO-12" } }, { element: "5" }],
  [{ click: { contains: "SO-1", nth: -1 } }, { element: "4" }],
  [{ select: { name: "Status", text: "Paid", orGiveUp: true } }, { type: "select", text: "Paid" }],
  [{ select: { name: "Status", text: "Lost", orGiveUp: true } }, gaveUp],
  [{ click: { name: "SO-", orGiveUp: true } }, gaveUp],
  [{ answer: { name: "Status" } }, { status: "done", text: "Open" }],
  [{ see: { name: "SO-1" } }, { status: "done", text: "42" }],
])("the step %j is played as %j", async (step, action) => {
  expect((await decide(step)).action).toMatchObject(action);
});

test("a step whose target is missing has no action, and says so", async () => {
  expect(await decide({ click: { name: "Save" } })).toEqual({
    output: expect.stringContaining('{"click":{"name":"Save"}}'),
  });
});
