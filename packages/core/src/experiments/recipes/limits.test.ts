import { expect, it } from "vitest";
import { range } from "../../common/index.ts";
import { parseSuite } from "../../environments/index.ts";
import { withChanges } from "./document.ts";
import { parseExperiment } from "./recipes.ts";

const keys = (count: number, value: unknown, prefix = "k") =>
  Object.fromEntries(range(count).map((index) => [prefix + index, value]));
const dotted = `${"a.".repeat(8_000)}a`;

it.each([
  ["a long dotted key", { sweep: { values: { [dotted]: [1] } } }, "limit of 200 characters"],
  ["one in a variant", { sweep: { variants: { a: { [dotted]: 1 } } } }, "limit of 200 characters"],
  ["many axes", { sweep: { values: keys(5_000, [1]) } }, "limit of 200 settings"],
  ["many changes", { sweep: { variants: { a: keys(5_000, "a", "tags.") } } }, "200 settings"],
  [
    "many large runs",
    { tasks: range(20_000).map(String), sweep: { values: { limit: range(200, 1) } } },
    "The limit is 5000000 in all",
  ],
  ["many tags", { tags: keys(101, "a") }, "at most 100 tags"],
  ["many values", { tasks: Array(300_000).fill(0) }, "limit of 200000 values"],
  ["__proto__", JSON.parse('{"tags": {"__proto__": "a"}}'), "tags.__proto__: this name is"],
  ["__proto__ in a path", { sweep: { values: { "__proto__.a": [1] } } }, "name is reserved"],
])("refuses an experiment with %s", (_, settings, message) => {
  expect(() => parseExperiment({ recipe: "evaluate", ...settings })).toThrow(message);
});

it("refuses a long dotted key among a clone's changes", () => {
  expect(() => withChanges({ recipe: "evaluate" }, { [dotted]: 1 })).toThrow("200 characters");
});

const suiteOf = (count: number, task: object, values = {}) => ({
  name: "shop",
  site: "shop",
  values,
  tasks: range(count).map((index) => ({
    name: `t${index}`,
    instruction: "a",
    check: { urlIncludes: "a" },
    ...task,
  })),
});

it.each([
  ["shares large values among many tasks", suiteOf(500, {}, { a: range(10_000).map(String) })],
  [
    "grows when it is filled in",
    suiteOf(10, { instruction: "{a}".repeat(600) }, { a: ["x".repeat(2_000)] }),
  ],
])("refuses a suite that %s", (_, suite) => {
  expect(() => parseSuite(suite)).toThrow("limit of 10000000 characters");
});

it("refuses a task with hundreds of values", () => {
  expect(() => parseSuite(suiteOf(1, {}, keys(201, [1])))).toThrow("limit of 200, with the shared");
});

it.each([
  ["unknown settings", () => parseExperiment({ recipe: "evaluate", ...keys(500, 1) })],
  ["unknown placeholders", () => parseSuite(suiteOf(500, { instruction: "{a}" }))],
])("names only the first 20 of many %s", (_, parse) => {
  expect(parse).toThrow(/^(.*\n){19}.*$/);
});
