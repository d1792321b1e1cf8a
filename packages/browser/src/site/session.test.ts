import { createSocket } from "node:dgram";
import { once } from "node:events";
import { PageError, signInSchema } from "@tandem/core/environments";
import { afterAll, afterEach, describe, expect, it, vi } from "vitest";
import { redirect, startServer } from "../testing/server.ts";
import { named, testChromium } from "../testing/setup.ts";
import { SiteSession } from "./session.ts";

const chromium = testChromium();
const [home, friend, stranger] = await Promise.all([startServer(), startServer(), startServer()]);
const site = { name: "home", origins: [home.origin, friend.origin] };

let session: SiteSession;
let screen;
afterEach(() => session.close());
afterAll(() => chromium.close());

async function open(page, options = {}) {
  await session?.close();
  session = await SiteSession.start(chromium, { site, ...options });
  screen = await session.open(home.serve(page));
}

async function step(action) {
  const result = await session.step(action);
  screen = result.screen;
  return result.refusal;
}

const click = (name) => step({ type: "click", element: named(screen, name).id });

describe("confinement", () => {
  const reachOut = ({ origin, port }) => `
    <link rel="prefetch" href="${origin}/prefetch"><link rel="preconnect" href="${origin}">
    <link rel="stylesheet" href="${origin}/style"><img src="${origin}/image">
    <img src="${home.serve(redirect(`${origin}/redirected-image`))}">
    <iframe src="${origin}/frame"></iframe><object data="${origin}/object"></object>
    <iframe src="${home.serve(redirect(`${origin}/redirected-frame`))}"></iframe>
    <iframe sandbox="allow-scripts" srcdoc="<img src='${origin}/sandboxed'>"></iframe>
    <script type="speculationrules">{"prefetch": [{"urls": ["${origin}/speculation"]}]}</script>
    <script>
      fetch("${origin}/fetch");
      navigator.sendBeacon("${origin}/beacon");
      new EventSource("${origin}/events");
      new WebSocket("ws://127.0.0.1:${port}/socket");
      new Worker("${home.serve(`fetch("${origin}/worker")`, `/${port}-own.js`)}");
      new SharedWorker("${home.serve(`fetch("${origin}/shared-worker")`, `/${port}-shared.js`)}");
      navigator.serviceWorker.register("${home.serve(`fetch("${origin}/service-worker")`, `/${port}-service.js`)}");
      const link = Object.assign(document.createElement("a"), { href: "${origin}/pop-up", target: "_blank" });
    </script><button onclick="link.click()">Pop</button>`;

  it("lets a page reach an allowed server in every way, and another server in none", async () => {
    await open(
      `${reachOut(stranger)}${reachOut(friend).replaceAll("link.click", "other.click").replace("const link", "const other").replace("Pop<", "Other<")}`,
    );
    await click("Pop");
    await click("Other");
    const ways = `prefetch style image redirected-image frame object redirected-frame sandboxed
      fetch beacon events socket worker shared-worker service-worker pop-up`;
    await vi.waitFor(
      () =>
        expect(ways.split(/\s+/).filter((way) => !friend.seen.paths.includes(`/${way}`))).toEqual(
          [],
        ),
      { timeout: 20_000 },
    );
    expect(session.blocked.map(({ origin }) => origin)).toEqual([stranger.origin]);
    expect(stranger.seen.connections).toBe(0);
  });

  it("sends no datagram for WebRTC", async () => {
    const socket = createSocket("udp4");
    const received = vi.fn();
    await once(socket.on("message", received).bind(0, "127.0.0.1"), "listening");
    await open(`<script>
      const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${socket.address().port}" }] });
      peer.onicegatheringstatechange = () => { document.body.innerText = peer.iceGatheringState };
      peer.createDataChannel(""); peer.setLocalDescription();
    </script><body>`);
    await vi.waitUntil(
      async () => (await session.read()) && session.passes({ textVisible: "complete" }),
      20_000,
    );
    socket.close();
    expect(received).not.toHaveBeenCalled();
  });

  it("refuses to leave the site or to open a file, and stays on its page", async () => {
    const file = import.meta.url;
    await open(`<a href="${stranger.origin}">Link</a> <a href="${file}">File</a>
      <a href="${home.serve(redirect(stranger.origin))}">Redirect</a>
      <button onclick="window.open('${stranger.origin}')">Window</button>
      <iframe src="${file}"></iframe><iframe src="${home.serve(redirect(file))}"></iframe>`);
    const start = session.url;
    for (const name of ["Link", "Redirect", "Window"])
      expect(await click(name)).toBe(`${stranger.origin} is not one of the site's origins`);
    for (const text of [stranger.origin, home.serve(redirect(stranger.origin))]) {
      const refusal = await step({ type: "navigate", text });
      expect(refusal).toBe(`${stranger.origin} is not one of the site's origins`);
    }
    await click("File");
    for (const text of [file, `view-source:${start}`, "javascript:alert(1)"])
      expect(await step({ type: "navigate", text })).toMatch(/Only http and https/);
    expect(await step({ type: "back" })).toBe("There is no page to go back to");
    expect(session.url).toBe(start);
    expect(JSON.stringify(screen)).not.toContain("startServer");
    expect(stranger.seen.connections).toBe(0);
  });

  it("keeps away from forbidden controls and URLs, however they are reached", async () => {
    const forbidden = { controls: ["delete"], urls: ["/Admin"] };
    await open(
      `<form action="/deleted"><input aria-label="Name"><button>Delete all</button></form>
      <a href="${home.serve(redirect("/admin"))}">Settings</a><img src="/admin/logo">`,
      { forbidden },
    );
    const { box, states } = named(screen, "Delete all");
    expect(states).toContain("disabled");
    expect(await click("Delete all")).toBe("That control is forbidden");
    expect(await step({ type: "click", point: [box[0] + 3, box[1] + 3] })).toMatch(/forbidden/);
    const to = [box[0] + 3, box[1] + 3];
    expect(await step({ type: "drag", point: [600, 600], to })).toMatch(/forbidden/);
    await step({ type: "type", element: named(screen, "Name").id, text: "x\n" });
    expect(await click("Settings")).toBe("That address is forbidden");
    expect(await step({ type: "navigate", text: "/admin" })).toBe("That address is forbidden");
    expect(home.seen.paths.filter((path) => /admin|deleted/.test(path))).toEqual([]);
  });

  it("ends no drag on plain text that names something forbidden", async () => {
    await open("<p>Invoice</p><p>Drop here to delete</p><p>Drop here to keep</p>", {
      forbidden: { controls: ["delete"], urls: [] },
    });
    const on = (text) =>
      named(screen, text)
        .box.slice(0, 2)
        .map((edge) => edge + 3);
    const dragTo = (text) => step({ type: "drag", point: on("Invoice"), to: on(text) });
    expect(await dragTo("Drop here to delete")).toBe("That control is forbidden");
    expect(await dragTo("Drop here to keep")).toBeUndefined();
  });
});

describe("a visit", () => {
  it("follows links, goes back, and checks what it sees", async () => {
    const next = home.serve(
      `<p>Hello, <a href="#">Ada</a>!</p><label>City <input value="Oslo"></label>`,
    );
    await open(`<a href="${next}">Next</a>`);
    expect([screen.width, screen.height]).toEqual([1280, 720]);
    await click("Next");
    const check = { urlIncludes: next, textVisible: "Hello, Ada!", fields: { City: "Oslo" } };
    expect(session.passes(check)).toBe(true);
    expect(session.passes({ ...check, fields: { City: "Rome" } })).toBe(false);
    expect(await step({ type: "click", element: "1" })).toBe("The element is not on this page");
    await step({ type: "back" });
    expect(named(screen, "Next").id).toBe("1");
    await step({ type: "navigate", text: new URL(next).pathname });
    expect(session.passes(check)).toBe(true);
  });

  it("waits for a slow page and its script, but not for its images", async () => {
    const late = (body) => (response) => setTimeout(() => response.end(body), 4_000);
    const script = home.serve(late(`document.write("Arrived")`));
    const image = home.serve(() => undefined);
    const slow = home.serve(late(`<html><img src="${image}"><script src="${script}"></script>`));
    await open(`<a href="${slow}">Next</a>`);
    await click("Next");
    expect(session.passes({ textVisible: "Arrived" })).toBe(true);
  });

  it("keeps real time, so a request is not cut off by its own timeout", async () => {
    const slow = home.serve((response) => setTimeout(() => response.end("Arrived"), 100));
    await open(`<button onclick="fetch('${slow}', { signal: stop.signal }).then((r) => r.text())
      .then((text) => { innerText = text }); setTimeout(() => stop.abort(), 2000);
      (function tick() { setTimeout(tick, 20) })()">Go</button><script>stop = new AbortController()</script>`);
    await click("Go");
    expect(session.passes({ textVisible: "Arrived" })).toBe(true);
  });

  it("starts with the site's sign-in, and knows when that has expired", async () => {
    const signInUrl = home.serve(`<input type="password">`);
    const page = (response, { headers }) =>
      headers.cookie === "key=good" ? response.end("Welcome") : redirect(signInUrl)(response);
    const signedIn = (value) => ({
      site: {
        ...site,
        signIn: signInSchema.parse({ cookies: [{ name: "key", value, domain: "127.0.0.1" }] }),
      },
    });
    await open(page, signedIn("good"));
    expect(session.passes({ textVisible: "Welcome" })).toBe(true);
    await expect(open(page, signedIn("old"))).rejects.toThrow(
      /sign-in of the site "home" has expired/,
    );
    expect(session.signInExpired).toBe(true);
    const bare = (response) => response.writeHead(401).end();
    await expect(open(bare, signedIn("good"))).rejects.toThrow(/has expired/);

    await open(page, { site: { ...signedIn("good").site, signInUrl } });
    await expect(step({ type: "navigate", text: signInUrl })).rejects.toThrow(PageError);
    expect(session.signInExpired).toBe(false);
  });

  it("shows a password only to the agent that typed it", async () => {
    await open(`<input type="password" aria-label="Key" value="prefilled">`);
    expect(JSON.stringify(screen)).not.toContain("prefilled");
    await step({ type: "type", element: named(screen, "Key").id, text: "mine" });
    expect(named(screen, "Key")).toMatchObject({ role: "textbox", value: "mine" });
  });

  it.each([
    [
      "could not be loaded. The site answered 404",
      `href="${home.serve((response) => response.writeHead(404).end())}"`,
    ],
    ["hangs", `onclick="for (;;);"`],
    ["hangs", `href="${home.serve(() => undefined)}"`],
  ])("ends with the cause when the page %s", async (cause, attributes) => {
    await open(`<a ${attributes}>Go</a>`, { deadlineMs: cause === "hangs" ? 3_000 : undefined });
    const failure = await click("Go").catch((error) => error);
    expect(failure).toBeInstanceOf(PageError);
    expect(failure.message).toContain(`The page ${cause}`);
    await open("Next");
    expect(session.passes({ textVisible: "Next" })).toBe(true);
  });
});
