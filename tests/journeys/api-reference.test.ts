import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { apt, ensureProgram } from "../../apps/cli/src/programs/install.ts";
import { probe } from "../../apps/cli/src/system/processes.ts";
import { curlOf, variablesIn } from "../../apps/web/src/features/reference/curl.ts";
import { samples } from "../../apps/web/src/features/reference/samples.ts";
import { topicsOf } from "../../apps/web/src/features/reference/topics.ts";
import { furnish } from "../../apps/web/src/server/testing/furnish.ts";
import { listen } from "../../apps/web/src/server/testing/listen.ts";
import { openTestApi } from "../../apps/web/src/server/testing/test-api.ts";
import { addUntrainedAgent } from "../recipes/testing/agents.ts";
import { eventually } from "../recipes/testing/lab.ts";
import { serve, serveTestApi } from "../testing/served-api.ts";

// No worker runs, so that the samples start no work.
const api = await openTestApi();
const url = await serve(api);
const site = await listen((_, response) => response.end());
afterAll(site.close);
const { ids } = await furnish(api, site.url);
const operations = [...topicsOf(await api.get("/openapi.json")).values()].flat();
const nameOf = ({ method, path }) => `${method} ${path}`;
const working = await serveTestApi();

const find = () => probe(["sh", "-c", "command -v curl"]);
await ensureProgram({ name: "curl", find, installers: [apt("curl")], advice: async () => "" });
const file = join(api.store.home, "steps.jsonl");
await writeFile(file, JSON.stringify(samples["POST /rewards"].completions[0].step));

/** Runs samples in a shell whose variables name this lab. Those that are not given name nothing. */
async function shellOn(lab, labUrl) {
  const { authorization } = await lab.tokenOf("admin");
  const own = { TANDEM_URL: labUrl, TANDEM_TOKEN: authorization.split(" ")[1], FILE: file };
  return async (command, known) => {
    const unknown = Object.fromEntries(variablesIn(command).map((name) => [name, randomUUID()]));
    const env = { PATH: process.env.PATH, no_proxy: "127.0.0.1", ...unknown, ...known, ...own };
    const script = `${command} -sS -w '\\n%{http_code}'`;
    const { stdout } = await promisify(execFile)("sh", ["-c", script], {
      env,
      cwd: api.store.home,
    });
    return { status: Number(stdout.slice(-3)), body: stdout.slice(0, -4) };
  };
}

/** These send something that only a worker, or a lab with a worker's results, can take. */
const needsWork = new Set([
  "POST /agents/{name}/act",
  "POST /browsers",
  "POST /browsers/{id}/commands",
  "POST /episodes",
  "POST /episodes/{id}/step",
  "POST /results/{id}/rescore",
  "POST /rewards",
  "PUT /experiments/{id}/budget",
]);

test("every sample is of a route", () => {
  expect(operations.map(nameOf)).toEqual(expect.arrayContaining(Object.keys(samples)));
});

test("the lab takes every sample of the reference as it is printed", async () => {
  const create = async (path, body) => (await (await api.post(path, body)).json()).id;
  const model = { name: "base", role: "grounder", base: "Qwen/Qwen2.5-VL-3B-Instruct" };
  const grounder = await create("/models", { ...model, screenshot: "none" });
  await create("/agents", { name: "pair", planner: ids.agents, grounder });
  const submission = await create("/submissions", {
    ...samples["POST /submissions"],
    dataset: ids.datasets,
  });
  await api.post(`/experiments/${submission}/cancel`);
  const known = {
    ...Object.fromEntries(
      Object.entries(ids).map(([noun, id]) => [noun.slice(0, -1).toUpperCase(), id]),
    ),
    ...{
      AGENT: "pair",
      MODEL: grounder,
      SUBMISSION: submission,
      ENTRY: ids.entries,
      SUITE: "shop",
    },
    ...{ OTHER_RESULT: ids.results, OTHER_EXPERIMENT: ids.experiments, SHARE_SECRET: ids.shared },
    ...{ SERVER_URL: site.url, START_URL: site.url, SITE_HOST: "127.0.0.1", COOKIE: "abc" },
    ...{ UPLOAD: randomUUID(), SHARE: (await api.get("/shares")).items[0].id },
  };
  const run = await shellOn(api, url);

  // What makes things goes first, and what sets work going again or deletes goes last.
  const order = [/^PUT/, /^POST \/\w+$/, /^GET/, /^(?!DELETE)/, /^/];
  const turn = (operation) => order.findIndex((pattern) => pattern.test(nameOf(operation)));
  const refused = [];
  for (const operation of operations.toSorted((a, b) => turn(a) - turn(b))) {
    const command = curlOf(operation);
    if (!command || needsWork.has(nameOf(operation))) continue;
    const { status, body } = await run(command, known);
    // A bare address may name what this lab lacks, or has in the wrong state or of another kind.
    const isBare = !/-d |--data-binary|\?/.test(command);
    const isUnfit = [404, 409, 503].includes(status) || body.includes('"problems":[{"field":"id"');
    if (status !== 200 && !(isBare && isUnfit)) refused.push(`${nameOf(operation)}: ${body}`);
  }
  expect(refused).toEqual([]);
});

test("the samples that need a worker work one after another", async () => {
  const run = await shellOn(working, working.url);
  const left = new Set(needsWork);
  async function sample(name, known) {
    const command = curlOf(operations.find((operation) => nameOf(operation) === name));
    const { status, body } = await run(command, known);
    expect(status, `${name}: ${body}`).toBe(200);
    left.delete(name);
    return JSON.parse(body);
  }
  const succeeded = (path) =>
    eventually(async () => (await working.get(path)).status === "succeeded");

  await addUntrainedAgent(working.store, "novice");
  await sample("POST /agents/{name}/act", { AGENT: "novice" });
  await sample("POST /rewards");

  const EPISODE = (await sample("POST /episodes")).id;
  await sample("GET /episodes/{id}/turn", { EPISODE });
  await sample("POST /episodes/{id}/step", { EPISODE });

  await working.post("/sites", { name: "site", origins: [site.url] });
  const BROWSER = (await sample("POST /browsers", { SITE: "site" })).id;
  await sample("POST /browsers/{id}/commands", { BROWSER });
  await sample("GET /browsers/{id}", { BROWSER });
  await sample("DELETE /browsers/{id}", { BROWSER });

  const UPLOAD = randomUUID();
  await sample("PUT /uploads/{id}", { UPLOAD });
  const IMPORT = (await sample("POST /imports", { UPLOAD })).id;
  await succeeded(`/imports/${IMPORT}`);
  const submission = await sample("POST /submissions", { DATASET: "my-steps" });
  await succeeded(`/experiments/${submission.id}`);
  const RESULT = (await working.get(`/experiments/${submission.id}/results`)).items[0].id;
  await sample("GET /results/{id}/steps", { RESULT });
  await sample("POST /results/{id}/rescore", { RESULT });

  const evaluation = { recipe: "evaluate", agent: "novice", suite: "miniwob/quick" };
  const EXPERIMENT = (await (await working.post("/experiments", evaluation)).json()).id;
  await sample("POST /experiments/{id}/cancel", { EXPERIMENT });
  await sample("PUT /experiments/{id}/budget", { EXPERIMENT });
  expect([...left]).toEqual([]);
});
