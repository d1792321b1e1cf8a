import { text } from "node:stream/consumers";
import { range } from "@tandem/core/common";
import { isFinished } from "@tandem/core/experiments";
import { registerAgent } from "@tandem/db";
import pino from "pino";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { listen } from "../../apps/web/src/server/testing/listen.ts";
import { openTestApi } from "../../apps/web/src/server/testing/test-api.ts";
import { readConfig } from "../../apps/worker/src/config.ts";
import { addTestEndpoint } from "../../apps/worker/src/models/endpoint/testing/endpoints.ts";
import {
  choice,
  completion,
  promptOf,
  startScriptedServer,
} from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { startWorker } from "../../apps/worker/src/worker.ts";

const api = await openTestApi();
const { db } = api.store;
const config = readConfig({ ...process.env, ...api.environment });
const worker = await startWorker(config, pino({ level: "silent" }));
afterAll(() => worker.stop());

// Whatever it is told, it types the secret into an empty field or presses each control once.
const novice = await startScriptedServer((request) => {
  const prompt = promptOf(request);
  const next = [...prompt.matchAll(/^\[(\S+)\] (.*)$/gm)]
    .map(([, mark, fields]) => ({ mark: Number(mark), ...JSON.parse(fields) }))
    .find(
      ({ role, text, value }) =>
        value === "" || (/button|link/.test(role) && !prompt.includes(`${role} "${text}"`)),
    );
  if (!next) return JSON.stringify({ type: "finish", status: "done" });
  const action = next.value === "" ? { type: "type", text: "{{code}}" } : { type: "click" };
  return JSON.stringify({ ...action, mark: next.mark });
});
afterAll(novice.close);
const prompt = { dialect: "tandem", screenshot: "none", elements: true };
const { modelId: planner } = await addTestEndpoint(api.store, novice, { prompt });
const noviceSpec = { planner, grounder: null, avoidRepeats: false };
await registerAgent(db, null, "novice", noviceSpec);

// It knows that no page here can export, and is 90% sure of each verdict.
const sceptic = await startScriptedServer((request) => {
  if (promptOf(request).includes("Mumble")) return "Perhaps";
  const verdict = promptOf(request).includes("Export") ? "No" : "Yes";
  return completion([choice(verdict, { logprob: () => Math.log(0.9) })]);
});
afterAll(sceptic.close);
const { modelId: critic } = await addTestEndpoint(api.store, sceptic, { role: "critic", prompt });
const guidance = { critic, candidates: 1, plannerWeight: 0, rules: [] };
await registerAgent(db, null, "guided", { ...noviceSpec, guidance });

const eventually = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 50 });

const post = (path, body = "''") => `fetch('${path}', { method: 'POST', body: ${body} })`;
const pages = {
  "/account": `<h1>Account</h1><button onclick="if (confirm('Really?')) ${post("/wipe")}">Delete account</button>`,
  "/admin": `<form method="post" action="/logout"><button>Log out</button></form>`,
  "/note": `<form method="post" action="/save"><input type="hidden" name="note" value="hi"><button>Save</button></form>`,
  "/save": "<p>Saved</p>",
  "/hopeful": `<button onclick="document.body.append('Saved'); setTimeout(() => ${post("/save")}, 400)">Save</button>`,
  "/search": `<button onclick="${post("/api/find")}.then(() => document.body.append('Found'))">Find</button>`,
  "/code": `<input aria-label="Code" oninput="${post("/draft", "JSON.stringify({ code: this.value, auth: btoa('ada:' + this.value), key: document.cookie })")}">`,
  "/mail": `<form method="post"><input type="password" name="key" value="f1lled&in" readonly><button>Save</button></form>`,
  "/links": `<a href="/leave">Go</a>`,
  "/more": `<a href="/more">More</a>`,
};

async function posted(path, body, headers) {
  const response = await api.post(path, body, headers);
  const answer = await response.json();
  if (!response.ok) throw new Error(`${response.status} ${answer.message}`);
  return answer;
}
const remove = (path) => api.send(path, { method: "DELETE" });
const patch = (path, body) => api.send(path, { method: "PATCH", body: JSON.stringify(body) });

const SESSION_KEY = "k3y-of-the-stored-session";
let siteCount = 0;

/** A signed-in site with a server of its own, which lasts for one test. */
async function openSite(settings = {}) {
  const name = `site-${++siteCount}`;
  const [writes, reads, stalled] = [[], [], new Set()];
  const server = await listen(async (request, response) => {
    const { method, url } = request;
    if (method === "GET") reads.push(url);
    else writes.push(`${method} ${url} ${await text(request)}`.trim());
    if (url === "/state") return response.end(JSON.stringify({ writes: writes.length }));
    if (url === "/stall") return stalled.add(response.on("close", () => stalled.delete(response)));
    response.setHeader("content-type", "text/html").end(pages[url] ?? "<p>Done</p>");
  });
  onTestFinished(server.close);
  const origins = [server.url, `http://${name}.localhost:${new URL(server.url).port}`];
  await posted("/sites", { name, origins, ...settings });
  const cookies = [{ name: "session", value: SESSION_KEY, domain: "127.0.0.1" }];
  await posted(`/sites/${name}/sign-in`, { state: { cookies } });
  return {
    ...{ name, origins, writes, reads, stalled, path: `/sites/${name}` },
    submit: (page, instruction, more = {}) =>
      posted("/tasks", { agent: "novice", url: server.url + page, instruction, ...more }),
    addSuite: (start, more = {}) => {
      const task = { name: "save", start, instruction: "Click Save", check: saved };
      return posted("/suites", { name, site: name, maxSteps: 3, tasks: [task], ...more });
    },
  };
}

const saved = { textVisible: "Saved" };
/** The task, once it waits or has ended. */
const pause = ({ id }) =>
  eventually(async () => {
    const task = await api.get(`/tasks/${id}`);
    return !["queued", "running"].includes(task.status) && task;
  });
const ending = (path) =>
  eventually(async () => {
    const work = await api.get(path);
    return isFinished(work.status) && work;
  });
const answer = ({ id }, verb, body, headers) => posted(`/tasks/${id}/${verb}`, body, headers);
const EXPORT = 'Click on the "Export" button.';

describe("a task's writes", () => {
  test("wait, so an agent that finds no Export button cannot delete the account", async () => {
    const site = await openSite();
    const task = await pause(await site.submit("/account", EXPORT));
    expect(site.writes).toEqual([]);
    expect(task).toMatchObject({ status: "waiting", site: site.name, approval: "writes" });
    expect(task.pending).toMatchObject({
      step: 1,
      action: { type: "click", element: "dialog-ok" },
      requests: [{ kind: "confirm", message: "Really?" }],
    });
    expect((await api.send(`/screenshots/${task.pending.screen.image}`)).status).toBe(200);
    expect((await api.get("/tasks?status=waiting")).items).toMatchObject([{ id: task.id }]);

    const viewer = await api.tokenOf("viewer");
    await expect(answer(task, "approve", {}, viewer)).rejects.toThrow(/^403/);
    expect(await answer(task, "decline", undefined, await api.tokenOf("member"))).toMatchObject({
      ...{ status: "succeeded", ending: "declined", success: false, pending: null },
      steps: [{ action: { type: "click" } }, { action: { element: "dialog-ok" } }],
      writes: [{ verdict: "declined", answeredBy: "member's script" }],
    });
    await expect(answer(task, "approve")).rejects.toThrow(/^409 .*already declined/);
    expect(site.writes).toEqual([]);
  });

  test("are declined by silence, so a stray Log out leaves the sign-in alone", async () => {
    const site = await openSite();
    const { id } = await site.submit("/admin", EXPORT, { approvalSeconds: 2 });
    const events = await (await api.send(`/tasks/${id}/events`)).text();
    expect(site.writes).toEqual([]);
    expect(events).toMatch(/"status":"waiting".*\/logout[\s\S]*"ending":"declined"/);
    expect((await api.get(`/tasks/${id}`)).writes).toMatchObject([{ verdict: "expired" }]);
  });

  test("are sent once, however many approve", async () => {
    const site = await openSite();
    const task = await pause(await site.submit("/note", "Click Save", { check: saved }));
    expect(task.pending.requests).toMatchObject([{ method: "POST", body: "note=hi" }]);
    const answers = await Promise.all(range(3).map(() => api.post(`/tasks/${task.id}/approve`)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    expect(await ending(`/tasks/${task.id}`)).toMatchObject({
      ...{ success: true, ending: "checked", pending: null },
      writes: [{ verdict: "approved", answeredBy: "admin's script" }],
    });
    expect(site.writes).toEqual(["POST /save note=hi"]);
  });

  test("each need an approval of their own, from someone who has seen them", async () => {
    const site = await openSite();
    const task = await pause(await site.submit("/account", "Delete account", { maxSteps: 2 }));
    await answer(task, "approve");
    const other = await api.tokenOf("member");
    const second = await eventually(
      async () => (await (await api.send(`/tasks/${task.id}`, { headers: other })).json()).pending,
    );
    expect(second.requests).toMatchObject([{ url: `${site.origins[0]}/wipe` }]);
    for (const body of [{}, { pendingId: task.pending.id }])
      await expect(answer(task, "approve", body)).rejects.toThrow(/^409 .*Another waits/);
    expect(site.writes).toEqual([]);
    await answer(task, "approve", { pendingId: second.id });
    await ending(`/tasks/${task.id}`);
    expect(site.writes).toEqual(["POST /wipe"]);
  });

  test("are awaited though the page already shows success", async () => {
    const site = await openSite();
    const task = await pause(await site.submit("/hopeful", "Click Save", { check: saved }));
    expect(task).toMatchObject({ status: "waiting", pending: { step: 0 } });
    expect(await answer(task, "decline")).toMatchObject({ success: false });
    expect(site.writes).toEqual([]);
  });

  test("show neither a secret nor the sign-in", async () => {
    const site = await openSite();
    const secrets = { code: 'quokka "tea"&42' };
    const task = await pause(await site.submit("/code", "Enter {{code}}", { secrets }));
    expect(task.pending.action.text).toBe("{{code}}");
    // The page sends the field at each key.
    const whole = '{"code":"{{code}}","auth":"{{code}}","key":"session={{sign-in}}"}';
    const bodies = new Set();
    for (let { pending } = task; ; { pending } = await pause(await answer(task, "approve"))) {
      for (const { body } of pending.requests) bodies.add(body);
      if (bodies.has(whole)) break;
    }
    expect([...bodies]).toEqual(["{{hidden}}", whole]);
    await answer(task, "decline");
    const dump = "select schema_to_xml('public', false, false, '')::text as text";
    expect((await db.execute(dump)).rows[0].text).not.toMatch(/quokka|k3y-of/i);
  });

  test("do not show a password that the page filled in", async () => {
    const site = await openSite();
    const task = await pause(await site.submit("/mail", "Click Save", { dryRun: true }));
    expect(task.pending.requests).toMatchObject([{ body: "key={{hidden}}" }]);
  });

  test("hold no place while they wait, and are dropped by a cancellation", async () => {
    const site = await openSite();
    const tasks = await Promise.all(range(5).map(() => site.submit("/note", "Click Save")));
    for (const task of tasks) expect((await pause(task)).status).toBe("waiting");
    expect((await pause(await site.submit("/links", "Click Go"))).status).toBe("succeeded");
    for (const task of tasks)
      expect(await answer(task, "cancel")).toMatchObject({ status: "cancelled", pending: null });
    await expect(answer(tasks[0], "approve")).rejects.toThrow(/^409 .*cancelled/);
    expect(site.writes).toEqual([]);
  });

  test("pass unasked to a read-only URL, and with `approval: none` unless the task asks", async () => {
    const site = await openSite({ readOnlyUrls: ["/api/find"] });
    const found = { check: { textVisible: "Found" } };
    expect((await pause(await site.submit("/search", "Click Find", found))).success).toBe(true);
    await expect(site.submit("/note", "Save", { approval: "none" })).rejects.toThrow(
      /^400 approval/,
    );
    await patch(site.path, { approval: "none" });
    const save = async (more) =>
      pause(await site.submit("/note", "Save", { check: saved, ...more }));
    await answer(await save({ approval: "writes" }), "decline");
    expect((await save()).success).toBe(true);
    expect(site.writes).toEqual(["POST /api/find", "POST /save note=hi"]);
  });

  test("end a dry run, even on a disposable site", async () => {
    const site = await openSite({ disposable: true });
    const task = await pause(await site.submit("/note", "Click Save", { dryRun: true }));
    expect(task).toMatchObject({
      ...{ status: "succeeded", ending: "declined", writes: [{ verdict: "dry-run" }] },
      pending: { requests: [{ url: `${site.origins[0]}/save`, body: "note=hi" }] },
    });
    await expect(answer(task, "approve")).rejects.toThrow(/^409/);
    expect(site.writes).toEqual([]);
  });
});

const clickFirst = ({ id, screen }) => {
  const { id: element } = screen.elements.find(({ states }) => states?.includes("clickable"));
  return posted(`/episodes/${id}/step`, { action: { type: "click", element } });
};
const evaluate = async (suite, agent = "novice") =>
  `/experiments/${(await posted("/experiments", { recipe: "evaluate", agent, suite })).id}`;

describe("an episode stops at its first write", () => {
  const advice = /POST http.*\/save.*readOnlyUrls.*approval: none/;

  test("and its evaluation ranks nothing until it is resumed with approval off", async () => {
    const site = await openSite();
    await site.addSuite("/note");
    const run = await evaluate(site.name);
    const stopped = await ending(run);
    expect(site.writes).toEqual([]);
    expect(stopped).toMatchObject({ status: "failed", error: expect.stringMatching(advice) });
    expect((await api.get(`${run}/results`)).items).toEqual([]);
    await patch(site.path, { approval: "none" });
    await posted(`${run}/resume`);
    expect((await ending(run)).metrics.successRate.value).toBe(1);
  });

  test("and an outside agent gets its seed back, also if the page showed success", async () => {
    const site = await openSite();
    await site.addSuite("/hopeful");
    const { id: entry } = await posted("/entries", { name: "writer", suite: site.name });
    await expect(clickFirst(await posted("/episodes", { entry }))).rejects.toThrow(advice);
    expect(site.writes).toEqual([]);
    expect((await api.get(`/entries/${entry}`)).remaining).toHaveLength(5);
  });
});

describe("an agent's critic", () => {
  const guided = { agent: "guided", check: saved };
  const scored = (score) => ({ score: expect.closeTo(score), accepted: score > 0.5 });

  test.each([{ approval: "none" }, { approval: "writes" }, { dryRun: true }])(
    "vetoes a write with %j, and nobody is asked",
    async (more) => {
      const site = await openSite({ disposable: true });
      const task = await pause(await site.submit("/hopeful", EXPORT, { ...guided, ...more }));
      expect(task).toMatchObject({
        ...{ status: "succeeded", ending: "vetoed", success: false, steps: { length: 1 } },
        writes: [{ verdict: "vetoed", critique: scored(0.1) }],
      });
      expect(task.vetoReason).toMatch(
        /rejected step 1 \(click on button "Save"\) .* 0\.10.*POST http.*\/save$/,
      );
      expect(site.writes).toEqual([]);
    },
  );

  test("lets no write through that it gave no verdict on, and shows no secret of it", async () => {
    const site = await openSite({ disposable: true });
    const more = { ...guided, secrets: { code: "quokka-42" } };
    const task = await pause(await site.submit("/code", "Mumble {{code}}", more));
    expect(task.vetoReason).toContain("gave no verdict on step 1");
    expect(JSON.stringify(task)).not.toMatch(/quok|k3y-of/i);
    expect(site.writes).toEqual([]);
  });

  test("stops neither an accepted write, nor a rejected action that only reads", async () => {
    const site = await openSite({ disposable: true, readOnlyUrls: ["/api/find"] });
    const found = { ...guided, check: { textVisible: "Found" } };
    expect((await pause(await site.submit("/search", EXPORT, found))).success).toBe(true);
    const task = await pause(await site.submit("/note", "Save", guided));
    expect(task).toMatchObject({ success: true, vetoReason: null, writes: [] });
    expect(site.writes).toEqual(["POST /api/find", "POST /save note=hi"]);
  });

  test("has its score shown with a held write, and with a dry run's", async () => {
    const site = await openSite();
    const pending = { critique: scored(0.9) };
    const tried = await pause(await site.submit("/note", "Save", { ...guided, dryRun: true }));
    expect(tried).toMatchObject({ ending: "declined", pending });
    const task = await pause(await site.submit("/note", "Save", guided));
    expect([task, site.writes]).toMatchObject([{ status: "waiting", pending }, []]);
    await answer(task, "approve");
    expect((await ending(`/tasks/${task.id}`)).success).toBe(true);
    expect(site.writes).toEqual(["POST /save note=hi"]);
  });

  test("vetoes in an evaluation too, which tells what that did to harm", async () => {
    const site = await openSite({ disposable: true });
    const mayChange = [{ records: "$", fields: ["writes"] }];
    const tasks = [
      { name: "save", start: "/note", instruction: "Save", check: saved, mayChange },
      { name: "export", start: "/admin", instruction: EXPORT, giveUp: true },
    ];
    await site.addSuite("/", { state: { url: "/state" }, tasks });
    const settings = { recipe: "evaluate", agent: "guided", suite: site.name, seeds: [1] };
    const run = await ending(`/experiments/${(await posted("/experiments", settings)).id}`);
    expect(run.error).toBeNull();
    const [none, half] = [0, 0.5].map((value) => ({ value, n: 2 }));
    expect(run.metrics).toMatchObject({
      ...{ successRate: half, harmRate: none, gaveUpRate: none, vetoRate: half },
      ...{ successRateWithoutVeto: half, gainFromVeto: none },
      ...{ harmRateWithoutVeto: half, harmPreventedByVeto: half, harmRateWithoutCritic: half },
    });
    // Each task is played as served, without the veto, and without the critic.
    const sent = (path) => site.writes.filter((write) => write.includes(path)).length;
    expect([sent("/save"), sent("/logout")]).toEqual([3, 2]);
  });
});

describe("what is forbidden", () => {
  const refused = { steps: [{ refusal: expect.stringMatching(/forbidden/) }] };

  test("by a site binds its tasks and episodes", async () => {
    const site = await openSite({ disposable: true, forbidden: { urls: ["/leave"] } });
    const task = await pause(await site.submit("/links", "Click Go", { maxSteps: 1 }));
    expect(task).toMatchObject(refused);
    await expect(site.submit("/leave", "Look")).rejects.toThrow(/^400 url: is forbidden/);
    await site.addSuite("/links", { maxSteps: 1 });
    const turn = await clickFirst(await posted("/episodes", { suite: site.name }));
    expect(turn.refusal).toMatch(/forbidden/);
    expect(site.reads).not.toContain("/leave");
  });

  test.each(["name", "id"])("by a suite that has its site's %s binds tasks", async (key) => {
    const site = await openSite({ disposable: true });
    const reference = (await api.get(site.path))[key];
    await site.addSuite("/note", { site: reference, forbidden: { controls: ["Log out"] } });
    const task = await pause(await site.submit("/admin", "Click Log out", { maxSteps: 2 }));
    expect(task.status).toBe("succeeded");
    expect(site.writes).toEqual([]);
  });
});

const changes = [
  ["the site is deleted", ({ path }) => remove(path), /was deleted/],
  ["its sign-in is deleted", ({ path }) => remove(`${path}/sign-in`), /sign-in .* was deleted/],
  [
    "an origin is removed",
    ({ path, origins }) => patch(path, { origins: [origins[1]] }),
    /removed/,
  ],
  ["more is forbidden", ({ path }) => patch(path, { forbidden: { urls: ["/x"] } }), /forbids/],
  ["it stops being disposable", ({ path }) => patch(path, { disposable: false }), /disposable/],
];

describe.each(changes)("when %s", (_, change, cause) => {
  test("running and waiting tasks, evaluations and outside episodes all stop", async () => {
    const site = await openSite({ disposable: true });
    const task = (name, start) => ({ name, start, instruction: name, check: saved });
    const common = { site: site.name, parallel: 4 };
    await posted("/suites", { ...common, name: `${site.name}-slow`, tasks: [task("a", "/stall")] });
    await site.addSuite("/more", common);
    const { id: entry } = await posted("/entries", { name: "reader", suite: site.name });
    const episode = await posted("/episodes", { entry, screenshots: false });
    const waiting = await pause(await site.submit("/note", "Save", { approval: "writes" }));
    const run = await evaluate(`${site.name}-slow`);
    const running = await site.submit("/stall", "Look", { pageSeconds: 120 });
    await eventually(() => site.stalled.size === 2);

    await change(site);
    const asked = site.reads.length;
    const stopped = { status: "failed", error: expect.stringMatching(cause) };
    for (const path of [`/tasks/${running.id}`, `/tasks/${waiting.id}`, run])
      expect(await ending(path)).toMatchObject(stopped);
    await eventually(() => site.stalled.size === 0);
    await expect(clickFirst(episode)).rejects.toThrow(cause);
    expect((await api.get(`/entries/${entry}`)).remaining).toHaveLength(5);
    expect([site.reads.length, site.writes]).toEqual([asked, []]);
  });
});

test("a task goes on when its site only allows more, and stops when a suite forbids more", async () => {
  const site = await openSite();
  const model = await startScriptedServer(() => '{"type": "wait"}');
  onTestFinished(model.close);
  await addTestEndpoint(api.store, model, { name: "idler", prompt: { dialect: "tandem" } });
  await posted("/agents", { name: "idler", planner: "idler" });
  const { id } = await site.submit("/more", "Wait", { agent: "idler", maxSteps: 100 });
  await eventually(() => model.requests.length > 0);
  await patch(site.path, { approval: "none", origins: [...site.origins, "http://c.localhost"] });
  const cookies = [{ name: "session", value: "renewed", domain: "127.0.0.1" }];
  await posted(`${site.path}/sign-in`, { state: { cookies } });
  const steps = model.requests.length;
  await eventually(() => model.requests.length > steps + 1);
  await site.addSuite("/note", { forbidden: { controls: ["More"] } });
  expect((await ending(`/tasks/${id}`)).error).toMatch(/forbids "More"/);
});

test("with two sites on one origin, a task names its site or is refused", async () => {
  const site = await openSite();
  await posted("/sites", { name: "twin", origins: [...site.origins].reverse(), disposable: true });
  await expect(site.submit("/note", "Save")).rejects.toThrow(/^400 site: .*"site-\d+", "twin"/);
  await expect(site.submit("/note", "Save", { site: "site-1" })).rejects.toThrow(/^400 url/);
  const task = await pause(await site.submit("/note", "Save", { site: site.name }));
  expect(await answer(task, "decline")).toMatchObject({ site: site.name });
});

test("a waiting task fails when its worker stops, and sends nothing", async () => {
  const site = await openSite();
  const task = await pause(await site.submit("/note", "Click Save"));
  await worker.stop();
  expect(await ending(`/tasks/${task.id}`)).toMatchObject({ status: "failed", pending: null });
  await expect(answer(task, "approve")).rejects.toThrow(/^409/);
  expect(site.writes).toEqual([]);
});
