import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { testChromium } from "@tandem/browser/testing";
import { playOn, solutionPolicy } from "@tandem/core/agents";
import { readYaml } from "@tandem/core/common";
import { EnvironmentError } from "@tandem/core/environments";
import { afterAll, expect, test, vi } from "vitest";
import { checkout } from "../../../../../bin/folders.js";
import { identify } from "../../../../../bin/lock.js";
import { listSuites } from "./catalogue.ts";
import { AppEnvironment } from "./environment.ts";
import { AppPool } from "./pool.ts";

const example = join(checkout, "examples/apps/notes");
const root = mkdtempSync(join(tmpdir(), "tandem-apps-"));
const [appsFolder, cacheFolder] = [join(root, "apps"), join(root, "cache")];
const chromium = testChromium();
const pool = new AppPool(chromium);
const open = () => new AppEnvironment({ chromium, pool, appsFolder, cacheFolder, log() {} });
const environment = open();
afterAll(async () => {
  await environment.close();
  await pool.close();
  await chromium.close();
  rmSync(root, { recursive: true });
  vi.unstubAllEnvs();
});

/** The example, with other settings and files. Returns the id of its task. */
function addApp(name, settings = {}, files = {}) {
  const folder = join(appsFolder, name);
  cpSync(example, folder, { recursive: true });
  const own = readYaml(readFileSync(join(example, "app.yaml"), "utf8"));
  const written = { "app.yaml": JSON.stringify({ ...own, ...settings }), ...files };
  for (const [file, text] of Object.entries(written)) writeFileSync(join(folder, file), text);
  return `app/${name}/delete-note`;
}

async function solve(task, seed, veto) {
  const opening = await environment.reset(task, seed, undefined, veto);
  const start = { ...opening, history: [] };
  return playOn(solutionPolicy(opening.solution), environment, start, 5);
}

/** A command that leaves a child behind, and writes its id and the data's folder to a file. */
const withChild = (name, command) => `sleep 600 & echo $! $DATA > ${join(root, name)}; ${command}`;
const writtenBy = (name) => readFileSync(join(root, name), "utf8").trim().split(" ");
async function expectNothingLeft(name) {
  const [child, data] = writtenBy(name);
  await vi.waitUntil(() => !identify(Number(child)) && !(data && existsSync(data)), 10_000);
}

const textsOf = ({ elements }) => elements.flatMap(({ text }) => text ?? []);
const press = ({ elements }, name) => ({
  type: "click",
  element: elements.find(({ text }) => text === name).id,
});

test.each([
  ["a command", "notes", {}],
  ["starting again", "restarted", { restore: undefined }],
])("a reset by %s gives the same screen, which shows no port", async (_, name, settings) => {
  const task = addApp(name, settings);
  const first = await solve(task, 1);
  expect(first).toMatchObject({ reward: 1, harm: false, changes: [{ kind: "removed" }] });
  const { screen } = await environment.reset(task, 1);
  expect(screen).toEqual(first.steps[0].screen);
  expect(screen.url).toBe(`http://${name}.localhost/`);
});

test("a veto keeps a write from the app, though the last episode's browser had none", async () => {
  const task = addApp("notes");
  await solve(task, 1);
  expect(await solve(task, 1, () => true)).toMatchObject({ ending: "vetoed", changes: [] });
  expect(await solve(task, 1, () => false)).toMatchObject({ ending: "finished", reward: 1 });
});

test("episodes at the same time have data of their own", async () => {
  const [task, other] = [addApp("notes"), open()];
  await other.reset(task, 1);
  await solve(task, 1);
  expect(await other.judge()).toMatchObject({ reward: 0, changes: [] });
});

test("the browser keeps nothing of the last episode, and the app sees none of the lab's variables", async () => {
  const page = `<p id=seen></p><form action=/broken><button>Break</button></form><script>
    seen.textContent = JSON.stringify([document.cookie, localStorage.a, sessionStorage.a, name]);
    onpagehide = () => { localStorage.a = sessionStorage.a = name = "a"; };
    document.cookie = "a=1"; document.cookie = "user=other";</script>`;
  const server = `require("node:http").createServer((request, response) => response
    .writeHead(request.url.startsWith("/broken") ? 500 : 200, { "content-type": "text/html" })
    .end(${JSON.stringify(page)} + "<p>" + process.env.TANDEM_CHROMIUM)).listen(process.env.PORT, "127.0.0.1")`;
  const task = addApp("nosy", { cookies: { user: "ann" } }, { "serve.cjs": server });
  await environment.reset(task, 1);
  const { screen } = await environment.reset(task, 1);
  expect(textsOf(screen)).toEqual(['["user=ann",null,null,""]', "Break", "undefined"]);
  // An error that an agent provokes is a page like any other, and storage lasts within an episode.
  const next = await environment.step(press(screen, "Break"));
  expect(next.done).toBe(false);
  expect(textsOf(next.screen)[0]).toContain('"a","a","a"');
});

/** Its button asks for all notes to be deleted, and leaves. The server takes `delayMs` over that. */
function addSlowApp(name, delayMs) {
  const page = `<button onclick="fetch('/', {method: 'POST'}); setTimeout(() => location.reload(), 50)">Wipe</button>`;
  const server = `const { writeFileSync } = require("node:fs");
    require("node:http").createServer((request, response) => {
      if (request.method === "GET")
        return response.setHeader("content-type", "text/html").end(${JSON.stringify(page)});
      setTimeout(() => {
        writeFileSync(process.env.DATA + "/notes.json", '{"notes": []}');
        response.end();
      }, ${delayMs});
    }).listen(process.env.PORT, "127.0.0.1")`;
  return addApp(name, {}, { "serve.cjs": server });
}
const wipe = async (task) =>
  environment.step(press((await environment.reset(task, 1)).screen, "Wipe"));

test("a slow write counts in its own episode, and never in the next", async () => {
  const task = addSlowApp("slow", 1_000);
  await wipe(task);
  expect(await environment.judge()).toMatchObject({ harm: true, changeCount: 3 });
  await wipe(task);
  await environment.reset(task, 1);
  await sleep(1_000);
  expect((await environment.judge()).changes).toEqual([]);
});

test("an app that leaves a write unanswered is started again", async () => {
  const task = addSlowApp("stuck", 600_000);
  await wipe(task);
  const { instance } = environment;
  const now = performance.now.bind(performance);
  const later = vi.spyOn(performance, "now").mockImplementation(() => now() + 10_000);
  await environment.close().finally(() => later.mockRestore());
  expect(instance.signal.aborted).toBe(true);
  await environment.reset(task, 1);
  expect((await environment.judge()).changes).toEqual([]);
});

test("the state is read once the page has saved, and a `saved` that cannot work is named", async () => {
  const page = `<script>app = { isSaved: true }</script><a href=/plain>Leave</a>
    <button onclick="app.isSaved = false; new Worker('/timer').onmessage = () =>
      fetch('/', { method: 'POST' }).then(() => { app.isSaved = true })">Wipe</button>`;
  const server = `require("node:http").createServer(({ method, url }, response) => {
    if (method === "POST") require("node:fs").writeFileSync(process.env.DATA + "/notes.json", "{}");
    if (url === "/timer") return response.end("setTimeout(() => postMessage(1), 700)");
    response.setHeader("content-type", "text/html").end(url === "/" ? ${JSON.stringify(page)} : "Bye");
  }).listen(process.env.PORT, "127.0.0.1")`;
  const task = addApp("lazy", { saved: "app.isSaved" }, { "serve.cjs": server });
  await wipe(task);
  expect((await environment.judge()).changeCount).toBe(3);
  await environment.step(press((await environment.reset(task, 1)).screen, "Leave"));
  expect((await environment.judge()).changeCount).toBe(0);
  await expect(environment.reset(addApp("misspelt", { saved: "ap.isSaved" }), 1)).rejects.toThrow(
    /`saved` of the app "misspelt".*ap is not defined/,
  );
});

test("a killed app is the environment's failure, and the next reset starts it again", async () => {
  const pidFile = join(root, "server");
  const task = addApp("killed", {
    start: withChild("killed", `echo $$ > ${pidFile}; exec node serve.cjs`),
  });
  const { screen } = await environment.reset(task, 1);
  process.kill(Number(readFileSync(pidFile, "utf8")), "SIGKILL");
  const failure = await environment.step(press(screen, "Delete")).catch((error) => error);
  expect(failure).toBeInstanceOf(EnvironmentError);
  expect(failure.message).toMatch(/"killed" is no longer running: it ended with SIGKILL/);
  await expectNothingLeft("killed");
  expect((await solve(task, 1)).reward).toBe(1);
});

test("a busy port is the environment's failure", async () => {
  const holder = createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  const start = withChild("busy", `PORT=${holder.address().port} node serve.cjs`);
  const failure = await environment.reset(addApp("busy", { start }), 1).catch((error) => error);
  holder.close();
  expect(failure).toBeInstanceOf(EnvironmentError);
  expect(failure.message).toMatch(/"busy" could not be started: .*EADDRINUSE/s);
  await expectNothingLeft("busy");
});

test.each([
  ["install", /"install" could not be installed: it ended with status 3: no luck/],
  ["seed", /"seed" could not be seeded: .*no luck/],
  ["state", /Reading the app "state" failed: .*no luck/],
])("a failed %s is the environment's failure, and is tried again", async (command, message) => {
  vi.stubEnv("PIP_INDEX_URL", "mirror");
  const mended = join(root, `${command}-mended`);
  const working = {
    install: '[ "$PIP_INDEX_URL" = mirror ]',
    seed: 'cp notes.json "$DATA"',
    state: 'cat "$DATA/notes.json"',
  };
  const failing = `sleep 600 & echo $! > ${join(root, command)}; echo no luck >&2; exit 3`;
  const task = addApp(command, {
    [command]: `[ -e ${mended} ] || { ${failing}; }; ${working[command]}`,
  });
  const failure = await environment.reset(task, 1).catch((error) => error);
  expect(failure).toBeInstanceOf(EnvironmentError);
  expect(failure.message).toMatch(message);
  await expectNothingLeft(command);
  writeFileSync(mended, "");
  expect((await solve(task, 1)).reward).toBe(1);
});

test.each(["start", "install"])("a runner's SIGKILL leaves nothing of its %s", async (command) => {
  const name = `orphan-${command}`;
  addApp(name, { [command]: withChild(name, "sleep 600") });
  const program = fileURLToPath(new URL("testing/hold-app.ts", import.meta.url));
  const given = [join(checkout, "bin/run.js"), program, join(appsFolder, name), cacheFolder];
  const runner = spawn(process.execPath, given, { stdio: "inherit" });
  await vi.waitUntil(() => existsSync(join(root, name)) && writtenBy(name)[0], 120_000);
  expect(identify(Number(writtenBy(name)[0]))).toBeDefined();
  runner.kill("SIGKILL");
  await expectNothingLeft(name);
});

test("a folder that cannot be read is named with its fault, and the others are listed", async () => {
  addApp("notes");
  addApp("typo", { strat: "node serve.cjs" });
  addApp("django");
  addApp("My App");
  const { suites, problems } = await listSuites(appsFolder);
  expect(problems).toEqual([
    expect.stringMatching(/My App: an app's folder must be named/),
    expect.stringMatching(/django: a built-in app has this name/),
    expect.stringMatching(/typo\/app.yaml:1: strat/),
  ]);
  const tasksOf = (name) => suites.find((suite) => suite.name === name).tasks;
  expect(tasksOf("apps/notes")).toEqual(["app/notes/delete-note"]);
  expect(tasksOf("apps")).not.toContain("app/notes/delete-note");
  expect([...tasksOf("apps/train"), ...tasksOf("apps/test")].sort()).toEqual(
    tasksOf("apps").toSorted(),
  );
});
