import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { checkout } from "../../bin/folders.js";
import { temporaryFolder } from "../testing/command.ts";
import { breakingChanges } from "./breaking-changes.ts";
import { listReleases } from "./releases.ts";

const current = join(checkout, "docs", "openapi.json");
const folder = await temporaryFolder();
afterAll(() => rm(folder, { recursive: true }));

/** Breaks that CHANGELOG.md gives an upgrade step for, by the version whose clients they break. */
const ANNOUNCED = {
  "0.1.0": [
    /^(POST \/suites|GET \/suites\/\{name\}): .*`definition\/(reset|tasks\/items\/check)`/,
    /^POST \/experiments.*removed the request property .*\b(practiceSteps|partialCredit)`/,
  ],
};

// The first run builds oasdiff.
const patience = { timeout: 900_000 };

test.for(listReleases())(
  "the API breaks no client of $version",
  patience,
  async ({ api, version }) => {
    const announced = ANNOUNCED[version] ?? [];
    const changes = await breakingChanges(api, current);
    expect(changes.filter((change) => !announced.some((each) => each.test(change)))).toEqual([]);
  },
);

const bodyOf = (paths, path) => paths[path].post.requestBody.content["application/json"].schema;
const answerOf = (paths, path) => paths[path].get.responses[200].content["application/json"].schema;
const recipeIn = (paths, name) =>
  bodyOf(paths, "/experiments").oneOf.find(({ title }) => title === name);

async function changesAfter(change): Promise<string[]> {
  const document = JSON.parse(await readFile(current, "utf8"));
  change(document.paths, document.components.schemas);
  await writeFile(join(folder, "changed.json"), JSON.stringify(document));
  return breakingChanges(current, join(folder, "changed.json"));
}

test("what is taken away, narrowed or newly required counts as a break", patience, async () => {
  const changes = await changesAfter((paths) => {
    delete paths["/queue"];
    delete answerOf(paths, "/episodes/{id}").properties.reflection;
    delete answerOf(paths, "/agents/{name}").properties.planner;
    answerOf(paths, "/health").properties.workers = { type: "string" };
    delete bodyOf(paths, "/tasks").properties.check;
    bodyOf(paths, "/tokens").required.push("scope");
    bodyOf(paths, "/invitations").properties.role.enum.pop();
    delete recipeIn(paths, "evaluate").properties.seeds;
  });
  expect(new Set(changes.map((change) => change.replace(/:.*/s, "")))).toEqual(
    new Set([
      ...["GET /queue", "GET /agents/{name}", "GET /episodes/{id}", "GET /health"],
      ...["POST /tasks", "POST /tokens", "POST /invitations", "POST /experiments"],
    ]),
  );
});

test("what is added does not", patience, async () => {
  const changes = await changesAfter((paths, { Experiment }) => {
    paths["/later"] = { get: { ...paths["/queue"].get, operationId: "later" } };
    Experiment.properties.later = { type: "string" };
    Experiment.properties.status.enum.push("later");
    bodyOf(paths, "/tasks").properties.later = { type: "string" };
    recipeIn(paths, "evaluate").properties.later = { type: "string" };
    const recipe = { type: "object", properties: { recipe: { const: "later" } } };
    bodyOf(paths, "/experiments").oneOf.push({ title: "later", ...recipe });
  });
  expect(changes).toEqual([]);
});
