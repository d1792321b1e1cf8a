import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, describe, expect, it, vi } from "vitest";
import { redirect, startServer } from "../testing/server.ts";
import { named, testChromium } from "../testing/setup.ts";
import { SiteSession } from "./session.ts";

const chromium = testChromium();
const [home, friend] = await Promise.all([startServer(), startServer("localhost")]);
const site = { name: "home", origins: [home.origin, friend.origin] };

let session: SiteSession;
let screen;
/** Each write that was reviewed, as the server would log it. */
let asked: string[];
afterEach(() => session.close());
afterAll(() => chromium.close());

const received = () => [...home.seen.writes, ...friend.seen.writes].sort();
const logged = ({ kind, method, url, body, message }) =>
  ({
    request: `${method} ${new URL(url).pathname}`,
    socket: `message ${new URL(url).pathname} ${body}`,
    confirm: `confirm ${message}`,
  })[kind];

async function open(page, answer, { readOnlyUrls = [], ...options } = {}) {
  home.seen.writes.length = 0;
  friend.seen.writes.length = 0;
  asked = [];
  const review = async (writes, action) => {
    asked.push(...writes.map(logged));
    return answer(writes, action);
  };
  session = await SiteSession.start(chromium, {
    site,
    writes: { readOnlyUrls, review },
    ...options,
  });
  screen = await session.open(home.serve(page));
}

async function step(action) {
  const result = await session.step(action);
  screen = result.screen;
  return result.refusal;
}

const click = (name) => step({ type: "click", element: named(screen, name).id });
const shows = (textVisible) => session.passes({ textVisible });
const until = (holds) =>
  vi.waitFor(
    async () => {
      screen = await session.read();
      holds();
    },
    { timeout: 15_000 },
  );

describe("every way to write", () => {
  /** Code that connects a socket, and defines `write` to post and to send on it. */
  const writer = (name) => `const socket = new WebSocket("ws://127.0.0.1:${home.port}/${name}");
    const opened = new Promise((resolve) => { socket.onopen = () => setTimeout(resolve, 1) });
    function write() {
      fetch("${home.origin}/${name}", { method: "POST", mode: "no-cors" });
      opened.then(() => { socket.send(new TextEncoder().encode("a")); socket.send("b"); socket.close() });
    };`;
  const script = (name, code) => home.serve(`${writer(name)} ${code}`, `/${name}.js`);
  const page = `
    <iframe name="sink"></iframe>
    <iframe id="foreign" src="${friend.serve(`<script>${writer("foreign-frame")} onmessage = write</script>`)}"></iframe>
    <iframe id="leaving" src="${home.serve(`<script>onpagehide = () => {
      navigator.sendBeacon("/unload-beacon");
      fetch("/unload-keepalive", { method: "POST", keepalive: true });
    }</script>`)}"></iframe>
    <form id="form" method="post" action="/form" target="sink"></form>
    <a id="ping" href="#" ping="/ping"></a>
    <button onclick="go()">Go</button>
    <script>
      const own = new Worker("${script("worker", "onmessage = write")}");
      const shared = new SharedWorker("${script("shared-worker", "onconnect = ({ ports }) => { ports[0].onmessage = write }")}");
      navigator.serviceWorker.register("${script("service-worker", "onmessage = write")}");
      navigator.serviceWorker.ready.then(({ active }) => { window.service = active; document.body.append("Ready") });
      const blob = new Worker(URL.createObjectURL(new Blob([${JSON.stringify(`${writer("blob-worker")} onmessage = write`)}])));
      ${writer("page")}
      function go() {
        write();
        for (const method of ["POST", "PUT", "PATCH", "DELETE", "PURGE", "GET", "HEAD"]) fetch("/fetch", { method });
        const request = new XMLHttpRequest();
        request.open("POST", "/xhr");
        request.send("a");
        navigator.sendBeacon("/beacon");
        fetch("/keepalive", { method: "POST", keepalive: true });
        form.submit();
        ping.click();
        leaving.remove();
        foreign.contentWindow.postMessage("", "*");
        for (const worker of [own, blob, shared.port, service]) worker.postMessage("");
      }
    </script>`;
  const ways = [
    ...["PUT", "PATCH", "DELETE", "PURGE"].map((method) => `${method} /fetch`),
    ...`fetch xhr beacon keepalive form ping unload-beacon unload-keepalive`
      .split(/\s+/)
      .map((path) => `POST /${path}`),
    ...[
      "page",
      "foreign-frame",
      "worker",
      "blob-worker",
      "shared-worker",
      "service-worker",
    ].flatMap((path) => [`POST /${path}`, `message /${path} a`, `message /${path} b`]),
  ].sort();

  it("reaches the site once, and only after a yes", async () => {
    const approved = [];
    const early = [];
    await open(page, async (writes) => {
      await sleep(200);
      early.push(...received().filter((write) => !approved.includes(write)));
      approved.push(...writes.map(logged));
      return true;
    });
    await until(() => expect(shows("Ready")).toBe(true));
    await click("Go");
    await until(() => expect(received()).toEqual(ways));
    expect(asked.sort()).toEqual(ways);
    expect(early).toEqual([]);
  });

  it("never reaches it after a no", async () => {
    await open(page, () => false);
    await until(() => expect(shows("Ready")).toBe(true));
    expect(await click("Go")).toBe("What the action would have sent was declined");
    await step({ type: "wait" });
    await session.close();
    expect(received()).toEqual([]);
  });

  it("reaches it once and unasked, where only a veto could stop it", async () => {
    await open(page, undefined, { writes: { readOnlyUrls: [], veto: () => false } });
    await until(() => expect(shows("Ready")).toBe(true));
    await click("Go");
    await until(() => expect(received()).toEqual(ways));
  });

  it("never reaches it when the session closes first, even if a yes follows", async () => {
    let closed;
    await open(page, async () => {
      closed = sleep(500).then(() => session.close());
      await closed;
      return true;
    });
    await until(() => expect(shows("Ready")).toBe(true));
    await expect(click("Go")).rejects.toThrow("The browser was closed");
    await closed;
    await sleep(200);
    expect(received()).toEqual([]);
  });
});

describe("a veto", () => {
  const later = (path) => `setTimeout(() => fetch('${path}', { method: 'POST' }), 700)`;
  const page = `<button onclick="${later("/save")}">Save</button> <button>Look</button>
    <button onclick="${later("/wipe")}">Wipe</button>
    <button onclick="confirm('Sure?') && fetch('/drop', { method: 'POST' })">Drop</button>`;
  const openVetoing = (...names) => {
    const veto = ({ element }) =>
      names.includes(screen.elements.find(({ id }) => id === element)?.text);
    return open(page, undefined, { writes: { readOnlyUrls: [], veto } });
  };

  it("stops its own action's late write, and not that of the action before", async () => {
    await openVetoing("Look", "Wipe");
    expect([await click("Save"), await click("Look")]).toEqual([undefined, undefined]);
    expect(await click("Wipe")).toMatch(/vetoed/);
    expect(await click("Save")).toMatch(/vetoed/);
    expect([received(), session.vetoed.writes.map(logged)]).toEqual([
      ["POST /save"],
      ["POST /wipe"],
    ]);
  });

  it.each([
    ["OK", []],
    ["Cancel", ["POST /drop"]],
  ])("on %s leaves %j of a confirm's OK", async (name, sent) => {
    await openVetoing(name);
    await click("Drop");
    await click("OK");
    expect(received()).toEqual(sent);
  });
});

describe("a held write", () => {
  const form = `<form method="post" action="${home.serve("Signed out", "/logout")}">
    <input type="hidden" name="all" value="yes"><button>Log out</button></form>`;

  it("is shown whole, outlasts the deadline, and then the step goes on", async () => {
    const review = vi.fn(() => sleep(3_500, true));
    await open(form, review, { deadlineMs: 3_000 });
    const action = { type: "click", element: named(screen, "Log out").id };
    expect(await step(action)).toBeUndefined();
    const write = {
      kind: "request",
      method: "POST",
      url: `${home.origin}/logout`,
      body: "all=yes",
    };
    expect(review.mock.calls).toEqual([[[write], action]]);
    expect(shows("Signed out")).toBe(true);
  });

  it("leaves the page as it was after a no, and fails the step if the review fails", async () => {
    const review = vi.fn().mockResolvedValueOnce(false).mockRejectedValue(new Error("Stop here"));
    await open(form, review);
    await click("Log out");
    await expect(click("Log out")).rejects.toThrow("Stop here");
    expect(received()).toEqual([]);
  });

  it("is a confirm, and then what the page sends on its OK", async () => {
    const answers = [false, true, false, true, true];
    await open(
      `<button onclick="alert('Careful'); confirm('Sure?') && fetch('/wipe', { method: 'POST' })
        .then(() => document.body.append('Wiped'))">Delete</button>`,
      () => answers.shift(),
    );
    const answer = async (button) => {
      for (const name of ["Delete", "OK"]) await click(name);
      return click(button);
    };
    expect([await answer("Cancel"), asked]).toEqual([undefined, []]);
    expect(await answer("OK")).toMatch(/declined/);
    await answer("OK");
    expect([received(), shows("Wiped")]).toEqual([[], false]);
    await answer("OK");
    const both = ["confirm Sure?", "POST /wipe"];
    expect(asked).toEqual(["confirm Sure?", ...both, ...both]);
    expect([received(), shows("Wiped")]).toEqual([["POST /wipe"], true]);
  });

  const next = home.serve("Arrived", "/next");
  it.each([
    ["leaves at once", `fetch('/next', { method: 'POST' }); location = '${next}'`],
    [
      "sends it on leaving",
      `onpagehide = () => navigator.sendBeacon('/next'); location = '${next}'`,
    ],
    ["wants a new window for it", "away.submit()"],
  ])("is sent after a yes though the page %s", async (_, code) => {
    await open(
      `<button onclick="${code}">Go</button><form id="away" method="post" action="/next" target="_blank"></form>`,
      () => sleep(300, true),
    );
    expect(await click("Go")).toBeUndefined();
    await session.settleWrites();
    expect([asked, received()]).toEqual([["POST /next"], ["POST /next"]]);
    expect(shows("Arrived")).toBe(true);
  });

  it("is not given up by the page's own timeouts", async () => {
    await open(
      `<button onclick="go()">Save</button><script>function go() {
        const timer = new AbortController();
        setTimeout(() => timer.abort(), 1000);
        fetch("/timer", { method: "POST", signal: timer.signal });
        fetch("/signal", { method: "POST", signal: AbortSignal.timeout(1000) });
        const request = Object.assign(new XMLHttpRequest(), { timeout: 1000 });
        request.open("POST", "/xhr");
        request.send();
      }</script>`,
      () => sleep(1_200, true),
    );
    expect(await click("Save")).toBeUndefined();
    expect(received()).toEqual(["POST /signal", "POST /timer", "POST /xhr"]);
  });

  it("is not repeated by an autosave that has had no answer yet", async () => {
    await open(
      `<button onclick="isDirty = true">Edit</button><script>let isDirty = false;
      setInterval(() => isDirty && fetch("/draft", { method: "PUT" }).then(() => { isDirty = false }), 900)</script>`,
      () => sleep(1_000, true),
    );
    await click("Edit");
    await session.settleWrites();
    expect(received()).toEqual(["PUT /draft"]);
  });

  it("is not missed when the page has replaced it with a newer one", async () => {
    await open(
      `<button onclick="save(); setTimeout(save, 30)">Edit</button><script>let last; function save() {
        last?.abort();
        last = new AbortController();
        fetch("/draft", { method: "PUT", signal: last.signal });
      }</script>`,
      () => sleep(200, true),
    );
    expect([await click("Edit"), received()]).toEqual([undefined, ["PUT /draft"]]);
  });

  it("is a link that would end the stored sign-in", async () => {
    const signIn = { cookies: [], origins: [] };
    await open(`<a href="/users/sign_out">Leave</a>`, () => false, { site: { ...site, signIn } });
    await click("Leave");
    expect(asked).toEqual(["GET /users/sign_out"]);
    expect(home.seen.paths).not.toContain("/users/sign_out");
  });

  it("is put down to its own action when it comes late, also after the last", async () => {
    const review = vi.fn(() => true);
    const saving = (name) =>
      `<button onclick="setTimeout(() => fetch('/${name}', { method: 'PUT' }), 900)">${name}</button>`;
    await open(`${saving("first")}${saving("last")}`, review);
    await click("first");
    await sleep(1_200);
    await click("last");
    await session.settleWrites();
    expect(received()).toEqual(["PUT /first", "PUT /last"]);
    expect(review.mock.calls.map(([, { element }]) => element)).toEqual(["1", "2"]);
  });

  it("is waited for without losing a message that goes meanwhile", async () => {
    await open(
      `<button onclick="innerText = 'Copied'; setTimeout(() => remove(), 1500)">Copy</button>`,
      () => true,
    );
    await click("Copy");
    await session.settleWrites();
    expect(shows("Copied")).toBe(true);
  });

  it("is no socket's heartbeat, which keeps it open while a person thinks", async () => {
    const path = "/socket.io/?EIO=4";
    await open(
      `<script>const socket = new WebSocket("${path}"); socket.onopen = () => document.body.append("Ready")</script>
      <button onclick="socket.send('3'); socket.send('42[1]')">Send</button>`,
      () => false,
    );
    await until(() => expect(shows("Ready")).toBe(true));
    await click("Send");
    expect(asked).toEqual(["message /socket.io/ 42[1]"]);
    await vi.waitFor(() => expect(received()).toEqual([`message ${path} 3`]));
  });

  it("is not what the start page sends, or a read-only URL, unless that redirects", async () => {
    home.serve(redirect("/moved", 307), "/search/old");
    await open(
      `<script>const post = (url) => fetch(url, { method: "POST" }); post("/load")</script>
      <button onclick="post('/search/new').then(() => post('/search/old'))">Find</button>`,
      () => false,
      { readOnlyUrls: ["/search/*"] },
    );
    await click("Find");
    expect(received()).toEqual(["POST /load", "POST /search/new", "POST /search/old"]);
    expect(asked).toEqual(["POST /moved"]);
  });
});
