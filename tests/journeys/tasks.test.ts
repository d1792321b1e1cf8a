import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { range } from "@tandem/core/common";
import { isFinished } from "@tandem/core/experiments";
import { createToken } from "@tandem/db";
import pino from "pino";
import sharp from "sharp";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { listen } from "../../apps/web/src/server/testing/listen.ts";
import { openTestApi } from "../../apps/web/src/server/testing/test-api.ts";
import { readConfig } from "../../apps/worker/src/config.ts";
import { addTestEndpoint } from "../../apps/worker/src/models/endpoint/testing/endpoints.ts";
import {
  promptOf,
  startScriptedServer,
} from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { startWorker } from "../../apps/worker/src/worker.ts";
import { addTrainedAgent, addUntrainedAgent } from "../recipes/testing/agents.ts";
import { eventually } from "../recipes/testing/lab.ts";

const api = await openTestApi();
const { db } = api.store;
const config = readConfig({ ...process.env, ...api.environment });
const start = () => startWorker(config, pino({ level: "silent" }));
const workers = new Set([await start()]);
const stopWorkers = async () => {
  await Promise.all([...workers].map((worker) => worker.stop()));
  workers.clear();
};
afterAll(stopWorkers);

await addTrainedAgent(api.store, "novice");

const row = (number) =>
  `<tr><td>Order ${number}<td><a href="/done?open=${number}">Open</a> <a href="/done?drop=${number}">Drop</a>`;
const pages = {
  "/buttons": `<button onclick="location = '/done?no'">No</button><button onclick="location = '/done?yes'">Yes</button>`,
  "/orders": `<table>${range(400).map(row).join("")}</table>`,
  "/code": `<form action="/echo"><input name="code"><button>Send</button></form>`,
  "/hang": `<button onclick="for (;;);">Go</button>`,
  "/download": `<a href="/file">Go</a>`,
  "/done": `<p>Thank you</p><a href="/done?undo">Undo</a>`,
};
const received = [];
const server = createServer((request, response) => {
  const { pathname, search, searchParams } = new URL(request.url, "http://site");
  if (search) received.push(search.slice(1));
  if (pathname === "/stall") return;
  if (pathname === "/file") response.setHeader("content-disposition", "attachment");
  const code = searchParams.get("code") ?? request.headers.cookie ?? "nobody";
  response.setHeader("content-type", "text/html").setHeader("set-cookie", "seen=1");
  response.end(
    pages[pathname] ?? `<p>Welcome, ${code}</p><p>${code.toUpperCase()}</p><input value="${code}">`,
  );
});
await once(server.listen(0, "127.0.0.1"), "listening");
afterAll(() => server.close().closeAllConnections());
const origin = `http://127.0.0.1:${server.address().port}`;
await api.post("/sites", { name: "shop", origins: [origin] });

async function posted(path, body, headers) {
  const response = await api.post(path, body, headers);
  const answer = await response.json();
  if (!response.ok) throw new Error(`${response.status} ${answer.message}`);
  return answer;
}
const submit = (path, instruction, more = {}, headers = {}) =>
  posted("/tasks", { agent: "novice", url: origin + path, instruction, ...more }, headers);
const ending = ({ id }) =>
  eventually(async () => {
    const task = await api.get(`/tasks/${id}`);
    return isFinished(task.status) && task;
  });
const run = async (...order) => ending(await submit(...order));

const buttons = [
  { role: "button", text: "No", box: [0, 0, 40, 20] },
  { role: "button", text: "Yes", box: [100, 0, 140, 20] },
];
const act = (screen) => posted("/agents/novice/act", { instruction: "Press Yes", screen });
const dataUrl = (bytes) => `data:image/png;base64,${Buffer.from(bytes).toString("base64")}`;

describe("act", () => {
  test("answers with a point, also for elements that have no id", async () => {
    const { action, candidates } = await act({ elements: buttons });
    expect(action).toEqual({ type: "click", point: [120, 10] });
    expect(candidates).toMatchObject([{ action, plan: { type: "click" } }]);
  });

  test("types into a field that is known only by its role", async () => {
    const screen = { elements: [{ id: "7", role: "textbox", box: [0, 0, 40, 20] }] };
    const { action } = await posted("/agents/novice/act", { instruction: 'Enter "ada"', screen });
    expect(action).toEqual({ type: "type", text: "ada", element: "7", point: [20, 10] });
  });

  test("takes an unquoted value of several words, and a name in other words", async () => {
    const ask = async (instruction, ...elements) => {
      const placed = elements.map((each, row) => ({
        ...each,
        id: `${row}`,
        box: [0, 40 * row, 90, 40 * row + 20],
      }));
      const screen = { width: 1280, height: 720, elements: placed };
      return (await posted("/agents/novice/act", { instruction, screen })).action;
    };
    const field = { role: "textbox", label: "Harbour", value: "" };
    expect(await ask("Set the harbour to Port Elizabeth", field)).toMatchObject({
      text: "Port Elizabeth",
    });
    const links = ["Weather", "Doctors", "Football"].map((text) => ({ role: "link", text }));
    expect(await ask("Go to physicians", ...links)).toMatchObject({ element: "1" });
  });

  test("finds elements in the pixels when it is given none", async () => {
    const drawing = `<svg width="400" height="300"><rect width="400" height="300" fill="white"/><rect x="200" y="100" width="80" height="30"/></svg>`;
    const { action } = await act({
      image: dataUrl(await sharp(Buffer.from(drawing)).png().toBuffer()),
    });
    expect(action.point[0]).toBeCloseTo(240, -1);
    expect(action.point[1]).toBeCloseTo(115, -1);
  });

  test("names what is wrong with a request", async () => {
    await expect(act({})).rejects.toThrow(/^400 screen: needs/);
    await expect(act({ image: `${origin}/a.png` })).rejects.toThrow(/^400 screen.image/);
    const body = { instruction: "Press Yes", screen: { elements: buttons } };
    await expect(posted("/agents/novce/act", body)).rejects.toThrow(/^404 .*novice/);
  });
});

describe("a task", () => {
  test("streams its steps, and ends when its check holds", async () => {
    const { id } = await submit("/buttons", "Press Yes", { check: { textVisible: "Thank you" } });
    const events = await (await api.send(`/tasks/${id}/events`)).text();
    expect(events).toMatch(/event: step\nid: 0\n.*"type":"click"[\s\S]*"status":"succeeded"/);
    const task = await api.get(`/tasks/${id}`);
    expect(task).toMatchObject({
      success: true,
      ending: "checked",
      finalUrl: `${origin}/done?yes`,
    });
    expect(task.steps).toMatchObject([{ screen: { width: 1280, height: 720 } }]);
    expect((await api.send(`/screenshots/${task.steps[0].screen.image}`)).status).toBe(200);
  });

  test("without a check stops by itself, on a page of 1,200 elements", async () => {
    received.length = 0;
    const task = await run("/orders", "Find Order 317 and click Drop.");
    expect(task).toMatchObject({ status: "succeeded", success: null, ending: "finished" });
    expect(received).toEqual(["drop=317"]);
  });

  test("of an agent that cannot finish needs a check that does not hold at the start", async () => {
    const { name: agent } = await addUntrainedAgent(api.store, "endless");
    await expect(submit("/buttons", "Press Yes", { agent })).rejects.toThrow(
      /^400 check: is needed/,
    );
    const task = await run("/buttons", "Press Yes", { agent, check: { textVisible: "Yes" } });
    expect(task).toMatchObject({
      status: "failed",
      error: expect.stringMatching(/never learned to finish/),
      steps: [],
    });
  });

  test("starts with no cookie of an earlier one, and says when its check is not met", async () => {
    const task = await run("/who", "Look", { check: { textVisible: "seen=1" }, maxSteps: 1 });
    expect(task).toMatchObject({ status: "succeeded", success: false });
    expect(task.steps[0].screen.elements[0].text).toBe("Welcome, nobody");
  });

  test("is refused off every site, and for a secret without a value", async () => {
    const unlisted = await listen((_, response) => response.end());
    onTestFinished(unlisted.close);
    const elsewhere = { agent: "novice", url: unlisted.url, instruction: "Look" };
    await expect(posted("/tasks", elsewhere)).rejects.toThrow(/^400 url: no site allows/);
    await expect(submit("/code", "Enter {{pin}}")).rejects.toThrow(/^400 secrets: has no "pin"/);
  });

  test("types a secret that nothing else gets to see", async () => {
    const secret = "quokka tea&42";
    const order = { secrets: { code: secret }, check: { textVisible: "Welcome, {{code}}" } };
    const task = await run("/code", "Enter {{code}} and press Send.", order, {
      "idempotency-key": "k",
    });
    expect(new URLSearchParams(received.at(-1)).get("code")).toBe(secret);
    expect(task).toMatchObject({ success: true, finalUrl: `${origin}/echo?code={{code}}` });
    expect(task.finalScreen.elements.map(({ text, value }) => text ?? value)).toEqual([
      "Welcome, {{code}}",
      "{{code}}",
      "{{code}}",
    ]);
    expect(task.finalScreen.image).toBeUndefined();

    const dump = "select schema_to_xml('public', false, false, '')::text as text";
    const kept = [JSON.stringify(task), (await db.execute(dump)).rows[0].text];
    const blobs = await readdir(join(api.store.home, "blobs"), {
      recursive: true,
      withFileTypes: true,
    });
    for (const { parentPath, name } of blobs.filter((each) => each.isFile())) {
      const bytes = await readFile(join(parentPath, name));
      kept.push((bytes[0] === 0x1f ? gunzipSync(bytes) : bytes).toString("latin1"));
    }
    expect(kept[1]).toContain("Enter {{code}}");
    expect(kept[1]).not.toContain("<sealed_order>");
    expect(kept.join()).not.toMatch(/quokka/i);
  });

  test("shows a model behind an endpoint neither the text nor the pixels of a secret", async () => {
    const script = [
      { type: "type", text: "{{code}}", point: [40, 18] },
      { type: "key", keys: "Enter" },
      { type: "finish", status: "done" },
    ];
    const model = await startScriptedServer(() => JSON.stringify(script.shift()));
    onTestFinished(model.close);
    await addTestEndpoint(api.store, model, { name: "seer", prompt: { dialect: "tandem" } });
    await posted("/agents", { name: "seer", planner: "seer" });
    const task = await run("/code", "Send {{code}}", {
      agent: "seer",
      secrets: { code: "wombat" },
    });
    expect(task).toMatchObject({ status: "succeeded", ending: "finished" });
    expect(received.at(-1)).toBe("code=wombat");
    expect(promptOf(model.requests[2])).toContain("Welcome, {{code}}");
    expect(JSON.stringify(model.requests)).not.toMatch(/wombat/i);

    const { screen } = task.steps[2];
    const [left, top, right, bottom] = screen.elements[0].box;
    const picture = await (await api.send(`/screenshots/${screen.image}`)).arrayBuffer();
    const region = { left, top, width: right - left, height: bottom - top };
    const pixels = await sharp(picture).extract(region).removeAlpha().raw().toBuffer();
    expect(new Set(pixels)).toEqual(new Set([0]));
  });

  test("keeps what it downloads, where no other blob can be had", async () => {
    const task = await run("/download", "Click Go", {
      check: { download: { textIncludes: "Welcome" } },
    });
    expect(task).toMatchObject({
      success: true,
      finalScreen: { downloads: [{ name: "file.html" }] },
    });
    const { downloads, image } = task.finalScreen;
    expect(await (await api.send(`/downloads/${downloads[0].file}`)).text()).toMatch(/^<p>Welcome/);
    expect((await api.send(`/downloads/${image}`)).status).toBe(404);
  });

  test("on a page that hangs ends with the cause, and the next one runs", async () => {
    const check = { urlIncludes: "yes" };
    const task = await run("/hang", "Click Go", { pageSeconds: 3, check });
    expect(task).toMatchObject({
      status: "failed",
      success: false,
      error: expect.stringMatching(/took more than 3 s/),
    });
    expect(await run("/buttons", "Press Yes", { check })).toMatchObject({ success: true });
  });

  test("that is stuck holds up neither act nor its own cancellation", async () => {
    const closed = once(server, "request").then(([, response]) => once(response, "close"));
    const { id } = await submit("/stall?now", "Look", { pageSeconds: 120 });
    await eventually(() => received.includes("now"));
    expect((await act({ elements: buttons })).action.type).toBe("click");
    expect(await posted(`/tasks/${id}/cancel`)).toMatchObject({ status: "cancelled" });
    await closed;
    expect(await api.get(`/tasks/${id}`)).toMatchObject({ status: "cancelled", error: null });
  });
});

describe("an outside agent", async () => {
  const task = { name: "answer", start: "/buttons", instruction: "Press {word}" };
  const values = { word: ["Yes"] };
  await posted("/suites", {
    name: "answers",
    site: "shop",
    parallel: 4,
    tasks: [{ ...task, values, check: { urlIncludes: "yes" } }],
  });
  const strangersToken = async () => {
    const { user } = await api.addMember("member");
    const { secret } = await createToken(db, { name: "theirs", userId: user.id });
    return { authorization: `Bearer ${secret}` };
  };
  const step = ({ id }, action, headers) => posted(`/episodes/${id}/step`, { action }, headers);
  const press = (turn, text) =>
    step(turn, {
      type: "click",
      element: turn.screen.elements.find((each) => each.text === text).id,
    });
  const ranked = async () =>
    (await api.get("/leaderboards")).items.flatMap(({ entries }) => entries);

  test("practises on MiniWoB++ with a screenshot, but not on a ranked seed", async () => {
    const practice = { suite: "miniwob/quick", task: "click-button" };
    await expect(posted("/episodes", { ...practice, seed: 1_000_000 })).rejects.toThrow(
      /^400 seed/,
    );
    const turn = await posted("/episodes", { ...practice, seed: 7 });
    expect(turn).toMatchObject({ done: false, reward: null, stepsLeft: 10 });
    expect(turn.screen.image).toMatch(/^data:image\/png;base64,iVBOR/);
    const stranger = await strangersToken();
    await expect(step(turn, { type: "wait" }, stranger)).rejects.toThrow(/^403/);
    expect(await step(turn, { type: "click", element: "99" })).toMatchObject({
      refusal: expect.any(String),
      stepsLeft: 9,
    });
    expect(await press(turn, turn.instruction.split('"')[1])).toMatchObject({
      done: true,
      success: true,
    });
    await expect(step(turn, { type: "wait" })).rejects.toThrow(/^409/);
    expect((await api.get(`/episodes/${turn.id}`)).steps).toHaveLength(2);
  });

  test("plays each ranked seed once, on either of two workers, and ranks only when all are over", async () => {
    workers.add(await start());
    const { id: entry } = await posted("/entries", { name: "careless", suite: "answers" });
    const next = (more) => posted("/episodes", { entry, screenshots: false, ...more });
    const [left, ...turns] = await Promise.all(range(4).map(() => next()));
    await Promise.all(turns.map((turn) => press(turn, "Yes")));
    const failed = await step(await next(), { type: "finish", status: "impossible" });
    for (const { seed } of [left, failed]) await expect(next({ seed })).rejects.toThrow(/^409/);
    expect(await api.get(`/entries/${entry}`)).toMatchObject({
      remaining: [],
      open: [left.id],
      result: null,
    });
    expect(await ranked()).toEqual([]);
    const again = { name: "careless", suite: "answers" };
    expect(await posted("/entries", again)).toMatchObject({ id: entry });
    await expect(posted("/entries", again, await strangersToken())).rejects.toThrow(/^400 name/);

    await db.execute("update outside_episodes set expires_at = now() where expires_at is not null");
    const result = await eventually(async () => (await api.get(`/entries/${entry}`)).result);
    expect(result.metrics.successRate).toMatchObject({ value: expect.closeTo(0.6), n: 5 });
    await expect(press(left, "Yes")).rejects.toThrow(/^409/);
  });

  test("is ranked by the Python example, and marked as outside", async () => {
    const lab = await listen(async (request, response) => {
      const { method, url, headers } = request;
      const body = method === "POST" ? await buffer(request) : undefined;
      const answer = await api.send(url.slice("/api/v1".length), { method, headers, body });
      response.writeHead(answer.status).end(await answer.text());
    });
    onTestFinished(lab.close);
    const { authorization } = await api.tokenOf("member");
    const script = fileURLToPath(new URL("../../examples/outside-agent/play.py", import.meta.url));
    const env = { ...process.env, TANDEM_URL: lab.url, TANDEM_TOKEN: authorization.split(" ")[1] };
    const { stdout } = await promisify(execFile)("python3", [script, "clicker", "answers"], {
      env,
    });
    expect(stdout).toContain("clicker solved 100.0% of 5 episodes");
    expect(await ranked()).toMatchObject([
      { entrant: "clicker", rank: 1, origin: "outside" },
      { entrant: "careless", rank: 2, origin: "outside" },
    ]);
  });
});

test("when the workers stop, a running task says so, and act gets a 503", async () => {
  const task = await submit("/stall?again", "Look");
  await eventually(() => received.includes("again"));
  await stopWorkers();
  expect(await ending(task)).toMatchObject({
    status: "failed",
    error: expect.stringMatching(/stopped/),
  });
  await expect(act({ elements: buttons })).rejects.toThrow(/^503 No worker/);
});
