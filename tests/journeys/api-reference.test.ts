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
import { serve } from "../testing/served-api.ts";

// No worker runs, so that the samples start no work.
const api = await openTestApi();
const url = await serve(api);
const site = await listen((_, response) => response.end());
afterAll(site.close);
const { ids } = await furnish(api, site.url);
const operations = [...topicsOf(await api.get("/openapi.json")).values()].flat();
const nameOf = ({ method, path }) => `${method} ${path}`;

test("every sample is of a route", () => {
  expect(operations.map(nameOf)).toEqual(expect.arrayContaining(Object.keys(samples)));
});

test("the lab takes every sample of the reference as it is printed", async () => {
  const find = () => probe(["sh", "-c", "command -v curl"]);
  await ensureProgram({ name: "curl", find, installers: [apt("curl")], advice: async () => "" });
  const file = join(api.store.home, "steps.jsonl");
  await writeFile(file, "{}\n");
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
    ...{ FILE: file, UPLOAD: randomUUID(), SHARE: randomUUID() },
  };
  const { authorization } = await api.tokenOf("admin");
  const lab = { TANDEM_URL: url, TANDEM_TOKEN: authorization.split(" ")[1], no_proxy: "127.0.0.1" };

  // What makes things goes first, and what sets work going again or deletes goes last.
  const order = [/^PUT/, /^POST \/\w+$/, /^GET/, /^(?!DELETE)/, /^/];
  const turn = (operation) => order.findIndex((pattern) => pattern.test(nameOf(operation)));
  const refused = [];
  for (const operation of operations.toSorted((a, b) => turn(a) - turn(b))) {
    const command = curlOf(operation);
    if (!command) continue;
    const unknown = variablesIn(command).map((name) => [name, randomUUID()]);
    const env = { PATH: process.env.PATH, ...Object.fromEntries(unknown), ...known, ...lab };
    const script = `${command} -sS -w '\\n%{http_code}'`;
    const { stdout } = await promisify(execFile)("sh", ["-c", script], {
      env,
      cwd: api.store.home,
    });
    // This lab has no worker, lacks some things, and has others in the wrong state or of another kind.
    const isTaken = /(200|404|409|503)$|"problems":\[\{"field":"id"/.test(stdout);
    if (!isTaken) refused.push(`${nameOf(operation)}: ${stdout}`);
  }
  expect(refused).toEqual([]);
});
