import { parseTasks } from "@tandem/core/environments";
import { afterAll, expect, it } from "vitest";
import { QueryProcess } from "./query-process.ts";

const [patient, hasty] = [new QueryProcess(), new QueryProcess(1_000)];
afterAll(() => [patient, hasty].map((queries) => queries.close()));

async function draw(queries, query) {
  const job = { name: "job", instruction: "{it}", values: { it: { query } }, giveUp: true };
  const [task] = parseTasks({ tasks: [job] });
  return (await queries.drawTask(task, 0, [], { word: `${"a".repeat(60)}!` })).instruction;
}

it.each([
  ["1 s", hasty, "$contains(word, /^(a+)+$/)"],
  ["512 MB", patient, "$split($reduce([1..27], function($a, $b){ $a & $a }, 'x'), '')"],
])("stops a query that takes over %s, and answers the next", async (limit, queries, query) => {
  await expect(draw(queries, query)).rejects.toThrow(`took over ${limit}`);
  expect(await draw(queries, "$length(word)")).toBe("61");
});
