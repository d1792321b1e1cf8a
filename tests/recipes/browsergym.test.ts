import { execFile, execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { named, startServer } from "@tandem/browser/testing";
import { episodeSchema } from "@tandem/core/agents";
import { EnvironmentError } from "@tandem/core/environments";
import { placeOf } from "@tandem/core/gui";
import { getJson, resolveSuite } from "@tandem/db";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { ensureBrowserGym } from "../../apps/worker/src/environments/browsergym/program.ts";
import { LiveEnvironment } from "../../apps/worker/src/environments/live.ts";
import { ensureMiniwobPages } from "../../apps/worker/src/environments/miniwob/pages.ts";
import { promptOf } from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { addServedAgent } from "./testing/agents.ts";
import { eventually, openTestLab } from "./testing/lab.ts";

const python = join(import.meta.dirname, "testing", "python");
vi.stubEnv("PYTHONPATH", python);
const [site, elsewhere] = await Promise.all([startServer(), startServer()]);
const lab = await openTestLab({
  TANDEM_RUNNERS: "1",
  TANDEM_BROWSERGYM: "quiz,absent",
  TANDEM_BROWSERGYM_ORIGINS: site.origin,
});
const { store, config } = lab;
const logged = [];
const host = { store, config, log: (line) => logged.push(line) };
afterAll(() => lab.close());

function openEnvironment() {
  const environment = new LiveEnvironment(host);
  onTestFinished(() => environment.close());
  return environment;
}

async function inOwnLoop(episodes) {
  const pages = await ensureMiniwobPages({ ...config, log: host.log });
  const env = { ...process.env, MINIWOB_URL: pathToFileURL(join(pages, "miniwob/")).href };
  const orders = episodes.map(({ task, seed, steps }) => ({
    task: task.split("/")[1],
    seed,
    actions: steps.map(({ action }) => action),
  }));
  const script = ["-B", join(python, "own_loop.py"), JSON.stringify(orders)];
  return JSON.parse(
    (await promisify(execFile)(await ensureBrowserGym(host), script, { env })).stdout,
  );
}

test("an agent is evaluated and fine-tuned on its successes, with BrowserGym's own rewards", async () => {
  // It solves enter-text, but for a slip in its first episode.
  const teacher = await addServedAgent(store, (request) => {
    const prompt = promptOf(teacher.requests.at(-1));
    const markOf = (role) => prompt.match(new RegExp(`^\\[(\\d+)\\].*"role":"${role}"`, "m"))[1];
    const text = request === 1 ? "a slip" : prompt.match(/Enter "(.*?)"/)[1];
    return JSON.stringify(
      prompt.includes("Nothing has been done")
        ? { type: "type", text, mark: markOf("textbox") }
        : { type: "click", mark: markOf("button") },
    );
  });
  const on = { suite: "browsergym-miniwob", tasks: ["enter-text"] };
  const lessons = { name: "lessons", agent: teacher.name, episodes: 3, validationEpisodes: 0 };
  expect(await lab.run({ recipe: "teach", ...lessons, ...on })).toMatchObject({
    error: null,
    metrics: { successRate: { value: 2 / 3, n: 3 } },
  });
  const [{ statistics }] = await lab.rows("select statistics from datasets");
  expect(statistics.train).toMatchObject({ episodes: 2, steps: 4, stepsWithImage: 4 });

  const training = { steps: 80, batchSize: 4, endToEnd: true, network: { width: 32, layers: 1 } };
  const tuning = { name: "student", recipe: "fine-tune", dataset: "lessons", ...training };
  expect(await lab.run(tuning)).toMatchObject({ error: null });
  const seeds = [1_000_000];
  expect(await lab.run({ recipe: "evaluate", agent: "student", seeds, ...on })).toMatchObject({
    error: null,
    metrics: { successRate: { value: 1, n: 1 } },
  });

  const rows = await lab.rows(`select blob from episodes where seed in (0, ${seeds[0]})`);
  const episodes = await Promise.all(
    rows.map(({ blob }) => getJson(store.blobs, blob, episodeSchema)),
  );
  expect(episodes.map(({ reward }) => reward).sort()).toEqual([0, 1]);
  expect(await inOwnLoop(episodes)).toEqual(
    episodes.map(({ instruction, reward }) => ({ instruction, reward })),
  );
}, 400_000);

test("a list is chosen from, and an action that cannot be done is refused", async () => {
  const environment = openEnvironment();
  const { instruction, screen } = await environment.reset("browsergym-miniwob/choose-list", 3);
  const [, text] = instruction.match(/Select (.*) from/);
  const list = screen.elements.find(({ options }) => options);
  const refusalOf = async (action) => (await environment.step(action)).refusal;
  expect(await refusalOf({ type: "navigate", text: site.origin })).toContain("not available");
  expect(await refusalOf({ type: "key", keys: "Nonsense" })).toContain("Unknown key");
  expect(await refusalOf({ type: "select", text, ...placeOf(list) })).toBeUndefined();
  const { point } = placeOf(named(screen, "Submit"));
  expect(await environment.step({ type: "click", point })).toMatchObject({ done: true });
  expect(await environment.judge()).toEqual({ reward: 1 });
});

test("a benchmark that a team hosts is listed and played on its own origins, and its death leaves no browser", async () => {
  await expect(resolveSuite(store.db, "browsergym-absent")).rejects.toThrow(
    /TANDEM_BROWSERGYM_PYTHON.*No module named 'browsergym.absent'/,
  );
  const { tasks } = await resolveSuite(store.db, "browsergym-quiz");
  expect(tasks).toEqual(["browsergym-quiz/code"]);

  const code = site.serve("<p>The code is 42</p>", "/code");
  const start = site.serve(`<a href="${code}">Show</a><img src="${elsewhere.origin}/logo">`);
  const tornDown = join(store.home, "torn-down");
  vi.stubEnv("QUIZ_URL", start);
  vi.stubEnv("TANDEM_ENCRYPTION_KEY", "the lab's own");
  vi.stubEnv("QUIZ_TORN_DOWN", tornDown);

  const environment = openEnvironment();
  const { screen } = await environment.reset(tasks[0], 0);
  const local = await environment.step({ type: "navigate", text: pathToFileURL(tornDown).href });
  expect(local.refusal).toBe("Only http and https addresses can be opened");
  const away = await environment.step({ type: "navigate", text: elsewhere.origin });
  expect(away.refusal).toContain("not one of the site's origins");
  const next = await environment.step({ type: "click", ...placeOf(named(screen, "Show")) });
  expect(next.screen).toMatchObject({
    url: expect.stringMatching(/\/code$/),
    elements: [{ text: "The code is 42" }],
  });
  await environment.step({ type: "finish", status: "done", text: 'it\'s "42"' });
  expect(await environment.judge()).toEqual({ reward: 1 });
  expect(await readFile(tornDown, "utf8")).not.toContain("TANDEM_");
  expect(elsewhere.seen.paths).toEqual([]);
  expect(logged).toContainEqual(expect.stringContaining(elsewhere.origin));

  await environment.reset(tasks[0], 0);
  const [program] = processes().filter(
    ({ parent, line }) => parent === process.pid && line.includes("run_browsergym"),
  );
  const started = descendantsOf(program.id, processes());
  expect(started.length).toBeGreaterThan(2);
  process.kill(program.id, "SIGKILL");
  await expect(environment.step({ type: "wait" })).rejects.toThrow(EnvironmentError);
  await eventually(() => processes().every(({ id }) => !started.includes(id)));
});

function processes() {
  const lines = execFileSync("ps", ["-Ao", "pid=,ppid=,stat=,args="], { encoding: "utf8" }).split(
    "\n",
  );
  return lines.flatMap((line) => {
    const [id, parent, state = "Z"] = line.trim().split(/\s+/);
    return state.startsWith("Z") ? [] : [{ id: Number(id), parent: Number(parent), line }];
  });
}

function descendantsOf(ancestor, all) {
  return all
    .filter(({ parent }) => parent === ancestor)
    .flatMap(({ id }) => [id, ...descendantsOf(id, all)]);
}
