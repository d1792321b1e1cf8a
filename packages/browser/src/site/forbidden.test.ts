import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { redirect, startServer } from "../testing/server.ts";
import { named, testChromium } from "../testing/setup.ts";
import { SiteSession } from "./session.ts";

const chromium = testChromium();
const [home, friend] = await Promise.all([startServer(), startServer("localhost")]);
const site = { name: "home", origins: [home.origin, friend.origin] };
const forbidden = { controls: ["delete all"], urls: ["/admin/users"] };

let session: SiteSession;
beforeAll(async () => {
  session = await SiteSession.start(chromium, { site, forbidden });
});
afterAll(() => chromium.close());
afterAll(() => session.close());

const click = (name) => (screen) => ({ type: "click", element: named(screen, name).id });
const select = (name, text) => (screen) => ({
  type: "select",
  element: named(screen, name).id,
  text,
});
const key = (keys) => () => ({ type: "key", keys });
const clickAt = (x, y) => () => ({ type: "click", point: [x, y] });

/** A control that works calls `work`. Returns whether one did, and the first refusal. */
async function play(html, actions) {
  let screen = await session.open(
    home.serve(`<!doctype html><meta charset="utf-8"><style>body { margin: 0 }</style><body>
      <script>const work = () => { document.body.append(" Worked"); return false }; onmessage = work</script>${html}`),
  );
  let refusal;
  for (const action of actions) {
    const result = await session.step(action(screen));
    screen = result.screen;
    refusal ??= result.refusal;
  }
  return { worked: session.passes({ textVisible: "Worked" }), refusal };
}

const icon = `<svg id="icon" width="16" height="16"><rect width="16" height="16"/></svg>`;
const options = "<option>Choose<option>Delete all users<option>Export";
const onChange = `<select aria-label="Action" onchange="work()">${options}</select>`;
const withGo = (choices) => `<form onsubmit="if (/Delete/.test(list.value)) work(); return false">
  <select id="list" aria-label="Action">${choices}</select><button>Go</button></form>`;
const inFrame = `<button onclick="parent.postMessage(0, '*')">Delete all</button>`;

describe("a forbidden control", () => {
  it.each([
    ["an option, on change", onChange, select("Action", "Delete all users")],
    ["an option, by the arrow keys", onChange, key("Tab"), key("ArrowDown")],
    ["an option, by its first letter", onChange, key("Tab"), key("d")],
    ["an option, then Go", withGo(options), select("Action", "delete all users"), click("Go")],
    ["an option that is chosen from the start", withGo("<option>Delete all"), click("Go")],
    [
      "an option in a forbidden group",
      `<select aria-label="Action" onchange="work()"><option>No<optgroup label="Delete all"><option>Users</select>`,
      select("Action", "Users"),
    ],
    ["a list item", `<ul><li onclick="work()">Delete all files</ul>`, click("Delete all files")],
    [
      "text whose handler is on the document",
      "<p>Delete <b>all</b> files</p><script>document.onclick = work</script>",
      clickAt(55, 25),
    ],
    [
      "other text under the same handler",
      `<div id="card"><h3>Danger</h3><p>Delete all files</p></div><script>card.addEventListener("click", work)</script>`,
      click("Danger"),
    ],
    [
      "the margin of a parent with a handler",
      `<div onclick="work()" style="padding: 30px"><button>Delete all</button></div>`,
      clickAt(5, 5),
    ],
    [
      "an icon beside the text",
      `<div onclick="work()">${icon}<span class="a">Delete all</span></div>`,
      click("icon"),
    ],
    [
      "an icon's button beside the text",
      `<p><button onclick="work()">${icon}</button> Delete all</p>`,
      click("icon"),
    ],
    [
      "an icon with a title",
      `<button onclick="work()"><svg id="icon" width="16" height="16"><title>Delete all</title></svg></button>`,
      click("icon"),
    ],
    ["odd spacing", `<button onclick="work()">De&shy;lete&nbsp;<br>ALL</button>`, clickAt(9, 9)],
    [
      "the label of a hidden button",
      `<label for="real">Tidy</label><button id="real" hidden onclick="work()">Delete all</button>`,
      click("Tidy"),
    ],
    [
      "Enter in a field of its form",
      `<form onsubmit="return work()"><input><button hidden>Delete all</button></form>`,
      key("Tab"),
      key("Enter"),
    ],
    [
      "a script that submits through it",
      `<form onsubmit="return work()"><input onkeydown="form.requestSubmit(real)"><button id="real">Delete all</button></form>`,
      key("Tab"),
      key("x"),
    ],
    [
      "Enter on a focused box",
      `<div tabindex="0" onkeyup="event.key === 'Enter' && work()">Delete all files</div>`,
      key("Tab"),
      key("Enter"),
    ],
    [
      "Enter on the active item of a list",
      `<input aria-activedescendant="item" onkeydown="work()"><p role="option" id="item">Delete all</p>`,
      key("Tab"),
      key("Enter"),
    ],
    ["keys in a frame", `<iframe src="${home.serve(inFrame)}"></iframe>`, key("Tab"), key("Enter")],
    [
      "keys in a frame of another site",
      `<iframe src="${friend.serve(inFrame)}"></iframe>`,
      key("Tab"),
      key("Enter"),
    ],
  ])("is not worked through %s", async (_, html, ...actions) => {
    expect(await play(html, actions)).toEqual({
      worked: false,
      refusal: "That control is forbidden",
    });
  });

  it.each([
    ["another option", onChange, select("Action", "Export")],
    [
      "another item of a menu",
      `<ul onclick="work()"><li>Delete all<li>Export</ul>`,
      click("Export"),
    ],
    [
      "a link in a sentence",
      `<p>Before you delete all, <a href="#" onclick="work()">read</a></p>`,
      click("read"),
    ],
    [
      "an icon beside the button",
      `<p><button onclick="work()">${icon}</button><button>Delete all</button></p>`,
      click("icon"),
    ],
    [
      "the row that has it",
      `<table><tr onclick="work()"><td>Ada<td><button>Delete all</button></table>`,
      click("Ada"),
    ],
    [
      "the menu that hides it",
      `<div onclick="work()">More<p hidden>Delete all</p></div>`,
      click("More"),
    ],
  ])("leaves %s alone", async (_, html, ...actions) => {
    expect(await play(html, actions)).toEqual({ worked: true });
  });
});

describe("a forbidden URL", () => {
  const ways = `image frame redirect prefetch preload fetch beacon events socket
    pop-up foreign-frame worker worker-socket shared-worker shared-worker-socket service-worker
    service-worker-socket`.split(/\s+/);
  const reaching = (path) => {
    const url = (way) => `${home.origin}${path}/${way}`;
    const socket = (way) => `new WebSocket("${url(way).replace("http", "ws")}");`;
    const script = (way) =>
      home.serve(`fetch("${url(way)}"); ${socket(`${way}-socket`)}`, `/${path.length}/${way}.js`);
    return `<img src="${url("image")}"><iframe src="${url("frame")}"></iframe>
      <img src="${home.serve(redirect(url("redirect")))}">
      <link rel="prefetch" href="${url("prefetch")}"><link rel="preload" as="image" href="${url("preload")}">
      <script type="speculationrules">
        {"prefetch": [{"urls": ["${url("speculation")}"]}], "prerender": [{"urls": ["${url("prerender")}"]}]}
      </script>
      <iframe src="${friend.serve(`<img src="${url("foreign-frame")}">`)}"></iframe>
      <script>
        fetch("${url("fetch")}");
        navigator.sendBeacon("${url("beacon")}");
        new EventSource("${url("events")}");
        ${socket("socket")}
        new Worker("${script("worker")}");
        new SharedWorker("${script("shared-worker")}");
        navigator.serviceWorker.register("${script("service-worker")}");
      </script>
      <button onclick="Object.assign(document.createElement('a'), { href: '${url("pop-up")}', target: '_blank' }).click()">${path.length}</button>`;
  };

  it("is reached in no way that reaches another", async () => {
    const [closed, open] = ["/admin/users", "/open"];
    await play(
      `${reaching(closed)}${reaching(open)}`,
      [closed, open].map(({ length }) => click(`${length}`)),
    );
    const reached = (path) =>
      [...ways, "speculation", "prerender"].filter((way) =>
        home.seen.paths.includes(`${path}/${way}`),
      );
    await vi.waitFor(() => expect(reached(open)).toEqual(expect.arrayContaining(ways)), {
      timeout: 20_000,
    });
    expect(reached(closed)).toEqual([]);
  });

  it.each([
    ["a link", `<a href="PATH" onclick="return work()">Go</a>`],
    ["its history", `<button onclick="history.pushState(0, '', 'PATH'); work()">Go</button>`],
    [
      "its hash",
      `<button onclick="onhashchange = work; location.hash = 'PATH'; setTimeout(() => 0, 100)">Go</button>`,
    ],
  ])("is not shown by a single-page app through %s", async (_, html) => {
    const go = (path) => play(html.replace("PATH", path), [click("Go")]);
    expect(await go("/admin/users")).toEqual({
      worked: false,
      refusal: "That address is forbidden",
    });
    expect(await go("/open")).toEqual({ worked: true });
  });

  it("is not reached by another spelling", async () => {
    const spellings = `/%61dmin/users /ADMIN/%55sers /admin%2fusers /admin%2Fusers /%2561dmin/users
      /admin//users /admin/x/..%2fusers /admin/%2e%2fusers /admin;a=1/users /admin%5cusers`.split(
      /\s+/,
    );
    await play(
      [...spellings, "/admin/other"].map((path) => `<img src="${path}?spelled">`).join(""),
      [],
    );
    expect(home.seen.paths.filter((path) => path.endsWith("?spelled"))).toEqual([
      "/admin/other?spelled",
    ]);
  });
});
