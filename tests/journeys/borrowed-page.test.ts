import { readFile } from "node:fs/promises";
import { startServer } from "@tandem/browser/testing";
import sharp from "sharp";
import { describe, expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../testing/browser.ts";
import { scriptedAgent } from "../testing/scripted-agent.ts";

// Launched by Playwright itself, as a user's is. The other site's frames get a process of their own.
const browser = await launchBrowser(["--site-per-process"]);
const [home, friend] = await Promise.all([startServer(), startServer("localhost")]);

async function pageWith(html, options = {}) {
  const context = await browser.newContext(options);
  onTestFinished(() => context.close());
  for (const { seen } of [home, friend]) seen.writes.length = seen.paths.length = 0;
  const page = await context.newPage();
  await page.goto(home.serve(`<!doctype html>${html}`));
  return page;
}

const run = (page, script, options) => scriptedAgent(script).run(page, "Do it", options);
const POST = "fetch('/save', { method: 'POST' })";
const SOCKET = "const socket = new WebSocket(location.origin.replace('http', 'ws') + '/socket')";
const saving = (code, script = "") =>
  `<script>${script}</script><button onclick="${code}">Save</button>`;

describe("writes", () => {
  const worker = home.serve(
    `${SOCKET}; onmessage = ({ data }) => data ? socket.send("hi") : ${POST}`,
    "/w.js",
  );
  const framed = (html) => `<iframe src="${friend.serve(html)}"></iframe>`;

  test.each([
    ["a form", '<form method="post" action="/save"><button>Save</button></form>'],
    [
      "a form for a new window",
      '<form method="post" action="/save" target="_blank"><button>Save</button></form>',
    ],
    ["a beacon", saving("navigator.sendBeacon('/save')")],
    ["an autosave", saving(`setTimeout(() => ${POST}, 1200)`)],
    ["a socket", saving("socket.send('hi')", SOCKET)],
    ["a worker", saving("worker.postMessage(0)", `const worker = new Worker("${worker}")`)],
    [
      "a worker's socket",
      saving("worker.postMessage(1)", `const worker = new Worker("${worker}")`),
    ],
    ["another site's frame", framed(saving(POST))],
    ["the socket of such a frame", framed(saving("socket.send('hi')", SOCKET))],
  ])("that of %s is declined by default, and sent once approved", async (_, html) => {
    const page = await pageWith(html);
    const writes = () => [...home.seen.writes, ...friend.seen.writes];
    const origins = [friend.origin];
    expect(await run(page, ["Save"], { origins })).toMatchObject({
      ending: "declined",
      success: false,
      pending: { target: 'button "Save"', requests: { length: 1 } },
    });
    const sentUnasked = [];
    const approve = () => sentUnasked.push(...writes()) === 0;
    expect(await run(page, ["Save"], { origins, approve })).toMatchObject({ ending: "finished" });
    await expect.poll(writes).toHaveLength(1);
  });

  test("the owner's routes get a write only once it is approved", async () => {
    const page = await pageWith(saving(POST));
    await page.route("**/save", async (route) => route.fulfill({ response: await route.fetch() }));
    await run(page, ["Save"], { approve: () => "yes" });
    expect(home.seen.writes).toEqual([]);
    await run(page, ["Save"], { readOnlyUrls: ["/save"] });
    await run(page, ["Save"], { approval: "none" });
    expect(home.seen.writes).toHaveLength(2);
  });

  test("the context's other pages are not held", async () => {
    const page = await pageWith(saving(POST));
    const other = await page.context().newPage();
    await other.goto(friend.serve("Other"));
    async function approve() {
      expect(await other.evaluate(`${POST}.then(() => confirm("Sure?"))`)).toBe(false);
      expect(await other.evaluate("'__tandem' in window")).toBe(false);
      throw new Error("The callback's own");
    }
    await expect(run(page, ["Save"], { approve })).rejects.toThrow("The callback's own");
    expect([home.seen.writes, friend.seen.writes]).toEqual([[], ["POST /save"]]);
  });
});

test("what is forbidden or off the site is refused, also by a redirect", async () => {
  const redirect = home.serve((response) => response.writeHead(302, { location: "/admin" }).end());
  const page = await pageWith(`<button onclick="fetch('/deleted')">Delete all</button>
    <a href="${redirect}">Onward</a> <a href="${friend.origin}/away">Away</a>`);
  const forbidden = { controls: ["delete"], urls: ["/admin"] };
  const script = ["Delete all", "Onward", "Away", { type: "back" }];
  const { steps, blockedOrigins } = await run(page, script, { forbidden });
  expect(steps.map(({ refusal }) => refusal)).toEqual([
    "That control is forbidden",
    "That address is forbidden",
    `${friend.origin} is not one of the site's origins`,
    "There is no page to go back to",
    undefined,
  ]);
  expect(blockedOrigins).toEqual([friend.origin]);
  expect([...home.seen.paths, ...friend.seen.paths].join()).not.toMatch(/deleted|admin|away/);
});

test("a secret reaches the page, and neither the agent, the callback nor the result", async () => {
  const html = `<form method="post" action="/save"><input name="code" aria-label="Code"></form>`;
  const page = await pageWith(html, {
    deviceScaleFactor: 2,
    viewport: { width: 400, height: 300 },
  });
  const typing = { type: "type", on: "Code", text: "{{code}}" };
  const agent = scriptedAgent([typing, { type: "key", keys: "Enter" }], { looks: true });
  const result = await agent.run(page, "Enter hunter22", { secrets: { code: "hunter22" } });
  expect(await page.getByLabel("Code").inputValue()).toBe("hunter22");
  expect(result.pending.requests).toMatchObject([{ body: "code={{code}}" }]);
  expect(JSON.stringify([result, agent.screens])).not.toContain("hunter22");

  const picture = sharp(Buffer.from(agent.screens[1].image.split(",")[1], "base64"));
  expect(await picture.metadata()).toMatchObject({ width: 400, height: 300 });
  const field = await picture
    .extract({ left: 10, top: 10, width: 100, height: 16 })
    .removeAlpha()
    .raw()
    .toBuffer();
  expect(Math.max(...field)).toBe(0);
});

test("dialogs, pop-ups and downloads are worked, and the answer and the check are given", async () => {
  const file = home.serve((response) =>
    response.setHeader("content-disposition", "attachment").end("a,b"),
  );
  const popUp = home.serve(`<button onclick="opener.document.body.append('Picked')">Pick</button>`);
  const page = await pageWith(`<button onclick="alert('Hello')">Greet</button>
    <a href="${file}">Export</a> <button onclick="window.open('${popUp}')">Choose</button>`);
  const download = page.waitForEvent("download");
  const finish = { type: "finish", status: "done", text: "42" };
  const result = await run(page, ["Greet", "OK", "Export", "Choose", "Pick", finish]);
  expect(result).toMatchObject({ ending: "finished", success: null, answer: "42" });
  expect(await readFile(await (await download).path(), "utf8")).toBe("a,b");
  expect(page.context().pages()).toEqual([page]);

  const check = { textVisible: "Picked", textAbsent: "Nothing" };
  expect(await run(page, ["Greet"], { maxSteps: 1 })).toMatchObject({ ending: "step-limit" });
  expect(await run(page, [], { check })).toMatchObject({ success: true });
});

describe("the page is given back", () => {
  const forbidden = { controls: ["Save"], urls: ["/admin"] };

  /** Every global, and every member of one or of its prototype. */
  const members = () =>
    new Map(
      Object.entries(Object.getOwnPropertyDescriptors(window)).flatMap(([name, { value }]) => [
        [name, value],
        ...[value, value?.prototype].flatMap((holder, place) =>
          typeof value === "function" && holder
            ? Object.entries(Object.getOwnPropertyDescriptors(holder)).map(([key, each]) => [
                `${name} ${place} ${key}`,
                each.value ?? each.get,
              ])
            : [],
        ),
      ]),
    );

  test("with nothing of ours left in it or on it", async () => {
    const page = await pageWith(`<style>@keyframes spin { to { rotate: 1turn } }</style>
      <p style="animation: spin 1s infinite">Busy</p><select><option>One</select>`);
    const session = await page.context().newCDPSession(page);
    const { result } = await session.send("Runtime.evaluate", { expression: "window" });
    const before = await page.evaluateHandle(members);
    const standing = async () => ({
      html: await page.content(),
      listeners: (await session.send("DOMDebugger.getEventListeners", result)).listeners.length,
      inside: await page.evaluate(
        "[history.length, document.adoptedStyleSheets.length, document.getAnimations()[0].playState]",
      ),
      events: [page, page.context()].map((each) =>
        each.eventNames().map((name) => [name, each.listenerCount(name)]),
      ),
    });
    const { x, y } = await page.locator("select").boundingBox();
    const found = await standing();
    const agent = scriptedAgent([{ type: "click", point: [x + 5, y + 5] }]);
    await agent.run(page, "Open the list", { forbidden });
    expect(agent.screens[1].elements).toContainEqual(expect.objectContaining({ role: "option" }));

    expect(await standing()).toEqual(found);
    const changed = await page.evaluate(
      ([was, is]) =>
        [...was.keys(), ...is.keys()].filter((key) => !Object.is(was.get(key), is.get(key))),
      [before, await page.evaluateHandle(members)],
    );
    expect(changed).toEqual([]);
    await page.reload();
    expect(await page.evaluate("Object.getOwnPropertyNames(window).join()")).not.toContain(
      "tandem",
    );
  });

  test("and works as before, though it has kept or wrapped what was patched", async () => {
    const next = home.serve(`<script>${SOCKET};
      const { send } = WebSocket.prototype, { pushState } = history;
      let ticks = 0; setInterval(() => ticks++, 20);
      WebSocket.prototype.send = function (text) { send.call(this, text) };
      </script><button onclick="socket.send('go')">Go</button>
      <button onclick="socket.send('hi'); pushState.call(history, 0, '', '/admin'); ${POST}">Save</button>`);
    const page = await pageWith(`<a href="${next}">Next</a>`);
    expect(await run(page, ["Next", "Go"], { forbidden })).toMatchObject({ ending: "declined" });
    await page.getByText("Save").click();
    await expect
      .poll(() => home.seen.writes.toSorted())
      .toEqual(["POST /save", "message /socket hi"]);
    expect(page.url()).toBe(`${home.origin}/admin`);
    await page.waitForFunction(`ticks > ${await page.evaluate("ticks")}`);
  });
});

test("a call that cannot work says why", async () => {
  const page = await pageWith("Nothing");
  const agent = scriptedAgent([]);
  for (const [instruction, options, cause] of [
    [" ", {}, "instruction"],
    ["Enter {{code}}", {}, 'has no "code"'],
    ["Go", { maxStep: 3 }, "maxSteps"],
    ["Go", { forbidden: { control: ["Delete"] } }, "controls"],
    ["Go", { approval: "none", approve: () => false }, "never be asked"],
  ])
    await expect(agent.run(page, instruction, options)).rejects.toThrow(cause);
  const first = agent.run(page, "Go");
  await expect(agent.run(page, "Go")).rejects.toThrow("in progress");
  await first;
  await page.goto("about:blank");
  await expect(agent.run(page, "Go")).rejects.toThrow("http or https");
});
