import { once } from "node:events";
import { startServer } from "@tandem/browser/testing";
import { rankedSeeds } from "@tandem/core/environments";
import { createToken, deleteToken } from "@tandem/db";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { eventually } from "../recipes/testing/lab.ts";
import { serveTestApi } from "../testing/served-api.ts";

// The wire and its guards. OpenEnv's own client, and TRL, are in tests/trainer/openenv.test.ts.

const api = await serveTestApi();
const member = await api.tokenOf("member");

/** Each of its pages keeps a request open, by which the test knows that the page lives. */
const site = await startServer();
let pagesAlive = 0;
site.serve((response) => {
  pagesAlive++;
  response.on("close", () => pagesAlive--).writeHead(200, { "content-type": "text/event-stream" });
  response.write(": open\n\n");
}, "/alive");
site.serve(`<script>new EventSource("/alive")</script><a href="/done">Go</a>`, "/start");
await api.post("/sites", { name: "desk", origins: [site.origin], disposable: true });
const task = { name: "go", start: "/start", instruction: "Go", check: { urlIncludes: "/done" } };
await api.post("/suites", { name: "desk", site: "desk", tasks: [task] });

async function connect(suite, headers = member) {
  const socket = new WebSocket(`${api.url}/api/v1/openenv/${suite}/ws`, { headers });
  await once(socket, "open");
  onTestFinished(() => socket.terminate());
  async function sendRaw(text) {
    socket.send(text);
    const [reply] = await once(socket, "message");
    return JSON.parse(reply).data;
  }
  return { socket, sendRaw, send: (type, data) => sendRaw(JSON.stringify({ type, data })) };
}

const endOf = (id) =>
  eventually(async () => {
    const episode = await api.get(`/episodes/${id}`);
    return episode.ending && episode;
  });

test("an own suite is played to its reward, and the episode is kept if asked", async () => {
  const { send } = await connect("desk");
  const { observation, done } = await send("reset", { seed: null, episode_id: "mine", keep: true });
  expect([observation.instruction, done]).toEqual(["Go", false]);
  const [, element] = observation.text.match(/- link "Go".*\[ref=(\w+)\]/);

  expect(await send("step", { type: "click", element: "none" })).toMatchObject({
    observation: { refusal: expect.any(String) },
    reward: 0,
  });
  const last = await send("step", { type: "click", element, point: null, metadata: {} });
  expect(last).toMatchObject({ reward: 1, done: true, observation: { ending: "checked" } });
  expect(await send("state")).toEqual({ episode_id: "mine", step_count: 2 });
  expect((await endOf(observation.id)).steps).toHaveLength(2);
});

test("a seed picks its task, and episodes that end or are left store nothing", async () => {
  const { db, blobs } = api.store;
  async function stored() {
    const hashes = [];
    for await (const { hash } of blobs.list()) hashes.push(hash);
    const { rows } = await db.execute(
      "select id from outside_episodes union all select id from episodes union all select key from stages",
    );
    return [...hashes, ...rows.map(({ id }) => id)].sort();
  }
  const before = await stored();
  const { send } = await connect("miniwob/quick");
  const first = (await send("reset", { seed: 7 })).observation;
  const second = (await send("reset", { seed: 7, screenshots: true })).observation;
  expect([second.task, second.text]).toEqual([first.task, first.text]);
  expect(first.screen.image).toBeUndefined();
  const last = (await send("step", { type: "finish", status: "impossible" })).observation;
  for (const { screen } of [second, last])
    expect(screen.image).toMatch(/^data:image\/png;base64,iVBOR/);
  expect(await stored()).toEqual(before);
});

test("a member's limit holds for resets that come at once, and a close makes room", async () => {
  api.environment.TANDEM_EPISODE_LIMIT = 2;
  onTestFinished(() => void delete api.environment.TANDEM_EPISODE_LIMIT);
  const trainer = await api.tokenOf("admin");
  const connectMany = (length) =>
    Promise.all(Array.from({ length }, () => connect("miniwob", trainer)));
  const resetAll = (clients) =>
    Promise.all(clients.map(({ send }) => send("reset", { task: "click-test" })));

  const [first, second] = [await connectMany(5), await connectMany(2)];
  const refusals = (await resetAll(first)).flatMap(({ message }) => message ?? []);
  expect(refusals).toEqual(Array(3).fill(expect.stringContaining("TANDEM_EPISODE_LIMIT")));
  for (const { socket } of first) socket.close();
  await Promise.all(first.map(({ socket }) => once(socket, "close")));
  expect(await resetAll(second)).toMatchObject([{ done: false }, { done: false }]);
});

test("ranked seeds, other test seeds and entries are out of reach", async () => {
  const { send } = await connect("miniwob/quick");
  for (const seed of [...rankedSeeds, 2 ** 31 - 1])
    expect((await send("reset", { seed })).message).toContain("is ranked");
  const entry = await (await api.post("/entries", { name: "e", suite: "desk" }, member)).json();
  expect(await send("reset", { entry: entry.id })).toMatchObject({ code: "VALIDATION_ERROR" });
  const unkept = await api.post("/episodes", { entry: entry.id, keep: false }, member);
  expect((await unkept.json()).message).toContain("always kept");
});

test("a dropped connection frees its page and its site, also in the middle of a reset", async () => {
  await eventually(() => pagesAlive === 0);
  const { socket, send } = await connect("desk");
  const { id } = (await send("reset", { keep: true })).observation;
  await eventually(() => pagesAlive === 1);
  socket.terminate();
  await eventually(() => pagesAlive === 0);
  expect(await endOf(id)).toMatchObject({ reward: 0, failure: "Its agent closed it." });

  const hasty = await connect("desk");
  const visits = site.seen.paths.length;
  void hasty.send("reset");
  await eventually(() => site.seen.paths.length > visits);
  hasty.socket.terminate();
  // The site takes one episode at a time.
  expect(await (await connect("desk")).send("reset")).toMatchObject({ done: false });
});

test("only a caller who may play gets a socket, and loses it with the token", async () => {
  await expect(connect("desk", {})).rejects.toThrow("401");
  await expect(connect("desk", await api.tokenOf("viewer"))).rejects.toThrow("403");
  const { session } = await api.addMember("member");
  await expect(connect("desk", { ...session, origin: site.origin })).rejects.toThrow("401");
  for (const [path, status] of [
    ["/api/v1/agents", 404],
    ["/", 404],
    ["/api/v1/openenv/%E0/ws", 400],
  ]) {
    const socket = new WebSocket(api.url + path, { headers: member });
    await expect(once(socket, "open")).rejects.toThrow(String(status));
  }

  const token = await createToken(api.store.db, { name: "trainer" });
  const { send } = await connect("desk", { authorization: `Bearer ${token.secret}` });
  const { id } = (await send("reset", { keep: true })).observation;
  await deleteToken(api.store.db, token.id, "anyone");
  expect((await send("step", { type: "wait" })).message).toContain("revoked");
  expect((await endOf(id)).steps).toEqual([]);
});

test("a bad message gets its cause, and the connection goes on", async () => {
  const { socket, send, sendRaw } = await connect("miniwob/quick");
  for (const [text, cause] of [
    ["{", "not JSON"],
    ["[]", "object"],
    ['{"type": "jump"}', "type"],
    ['{"type": "step"}', "data"],
    ['{"type": "step", "data": {"type": "wait"}}', "reset first"],
    ['{"type": "step", "data": {"type": "type"}}', "data.text"],
    ['{"type": "reset", "data": {"seed": 1e12}}', "data.seed"],
    ['{"type": "reset", "data": {"task": "a\\u0000"}}', "NUL"],
    ['{"type": "reset", "data": {"task": "click-buton"}}', "click-button"],
  ])
    expect.soft((await sendRaw(text)).message, text).toContain(cause);
  expect(await send("state")).toEqual({ episode_id: null, step_count: 0 });
  expect((await (await connect("miniwob/quik")).send("reset")).message).toContain("miniwob/quick");

  socket.send("x".repeat(2 ** 21));
  expect((await once(socket, "close"))[0]).toBe(1009);
});

test("a suite describes itself", async () => {
  const get = (name) => api.get(`/openenv/miniwob/quick/${name}`);
  expect(await get("health")).toEqual({ status: "healthy" });
  expect(await get("metadata")).toMatchObject({ name: "miniwob/quick" });
  expect((await get("schema")).observation.required).toContain("text");
});
