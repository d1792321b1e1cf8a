import { EnvironmentError } from "@tandem/core/environments";
import type { Action, Screen } from "@tandem/core/gui";
import { afterAll, describe, expect, it } from "vitest";
import { named, testChromium } from "../testing/setup.ts";
import { startSite } from "../testing/site.ts";
import { PageDriver } from "./page-driver.ts";

const chromium = testChromium();
const options = {
  script: new URL("../page/site.ts", import.meta.url),
  viewport: { width: 400, height: 300 },
};
const [site, otherSite] = await Promise.all([startSite("127.0.0.1"), startSite("localhost")]);
const driver = await PageDriver.open(chromium, options);

afterAll(async () => {
  await chromium.close();
  site.close();
  otherSite.close();
});

const LOG = `<p id="log">log</p><script>say = (word) => { log.append(" " + word) }</script>`;

async function show(html: string): Promise<Screen> {
  await driver.load(site.serve(html));
  return driver.observe();
}

async function act(action: Action): Promise<Screen> {
  expect(await driver.act(action)).toBeUndefined();
  return driver.observe();
}

function click(screen: Screen, name: string): Promise<Screen> {
  return act({ type: "click", element: named(screen, name).id });
}

function texts({ elements = [] }: Screen): (string | undefined)[] {
  return elements.map(({ text, label, role }) => text ?? label ?? role);
}

function logOf({ elements = [] }: Screen): string | undefined {
  return elements.find(({ hints }) => hints?.[0] === "log")?.text;
}

describe("elements", () => {
  it("reports colours, and how far a region is scrolled", async () => {
    const screen = await show(`<p style="background:#c81e1e">Late</p><p>Plain</p>
      <span style="background:oklch(0.628 0.2577 29.23)">Red</span>
      <div id="pane" style="height:100px;overflow:auto"><p style="height:160px">Long</p></div>`);
    expect(named(screen, "Late").colour).toBe("#c81e1e");
    expect(named(screen, "Red").colour).toBe("#ff0000");
    expect(named(screen, "Plain").colour).toBeUndefined();
    const { scrolled, box } = named(screen, "pane");
    expect(scrolled).toBe(0);
    const after = await act({ type: "scroll", direction: "down", point: [50, box[1] + 50] });
    expect(named(after, "pane").scrolled).toBe(0.82);
  });

  it("reports what shows, and neither wrappers nor hidden things", async () => {
    const screen = await show(`<div><div><h1>Shop</h1></div></div><p>A <b>bold</b> word</p>
      <button><span>Buy</span> <span class="when">now</span></button>
      <div class="trashIcon2" style="width:9px;height:9px;background:red"></div>
      <svg width="50" height="50"><circle cx="9" cy="9" r="9"/></svg>
      <p hidden>a</p><p style="opacity:0">b</p><p style="visibility:hidden">c</p>
      <div style="height:0;overflow:hidden">d</div><p style="position:absolute;left:-999px">e</p>
      <details><summary>More</summary>f</details>`);
    expect(texts(screen)).toEqual(["Shop", "A bold word", "Buy now", "box", "circle", "More"]);
    expect(named(screen, "trash").hints).toEqual(["trash", "icon"]);
    expect(named(screen, "More").states).toContain("collapsed");
  });

  it("labels fields, and groups the parts of a row", async () => {
    const screen = await show(`<label><input type="checkbox" checked> Agree</label>
      <ul><li>City <input value="Oslo"></li><li>Size <select><option>S<option>M</select></li></ul>
      <div role="tab" aria-selected="true"><a href="#">First</a></div>`);
    expect(screen.elements).toMatchObject([
      { role: "checkbox", label: "Agree", states: ["clickable", "checked"] },
      { text: "City", group: "g1" },
      { role: "textbox", label: "City", value: "Oslo", group: "g1" },
      { text: "Size", group: "g2" },
      { role: "combobox", label: "Size", options: ["S", "M"], group: "g2" },
      { role: "tab", text: "First", states: ["clickable", "selected"] },
    ]);
  });

  it("reaches into shadow roots and frames of any origin", async () => {
    const button = (name: string): string =>
      `<button onclick="this.append(' pressed')">${name}</button>`;
    let screen =
      await show(`<div><template shadowrootmode="open">${button("Shadow")}</template></div>
      <iframe height="50" src="${site.serve(button("Near"))}"></iframe>
      <iframe height="50" src="${otherSite.serve(button("Far"))}"></iframe>`);
    for (const name of ["Shadow", "Near", "Far"]) screen = await click(screen, name);
    expect(texts(screen)).toEqual(["Shadow pressed", "Near pressed", "Far pressed"]);
  });
});

describe("actions", () => {
  it("scrolls to a wrapped link and presses it, keeping its id", async () => {
    const screen = await show(`${LOG}<p style="margin-top:900px;width:20ch;font-family:monospace">
      aaaaaaaaaaaaaaaa <a href="#x" onclick="say(event.isTrusted)">bb cc</a> ddddddddddddddd</p>`);
    expect(named(screen, "bb cc").states).toContain("offscreen");
    const after = await click(screen, "bb cc");
    expect(logOf(after)).toBe("log true");
    expect(named(after, "bb cc").id).toBe(named(screen, "bb cc").id);
  });

  it("sends each pointer gesture", async () => {
    const screen = await show(`${LOG}<button onmouseenter="say('enter')" ondblclick="say('double')"
      oncontextmenu="say('menu')" onmousedown="held = setTimeout(say, 600, 'long')"
      onmouseup="clearTimeout(held)">Go</button>`);
    const element = named(screen, "Go").id;
    for (const type of ["hover", "double_click", "right_click"] as const)
      await act({ type, element });
    expect(logOf(await act({ type: "long_press", element }))).toBe("log enter double menu long");
  });

  it("drags and drops, and turns the wheel", async () => {
    await show(`<body style="margin:0;height:900px"><div draggable="true" style="height:50px">From</div>
      <div style="height:50px" ondragover="return false" ondrop="this.append(' here')">To</div>`);
    const dropped = await act({ type: "drag", point: [99, 25], to: [99, 75] });
    expect(texts(dropped)).toEqual(["From", "To here"]);
    expect(named(await act({ type: "scroll", direction: "down" }), "From").box?.[1]).toBe(-150);
  });

  it("replaces a field's text, with a key press for each character", async () => {
    const screen = await show(`${LOG}<input title="Name" value="old" onkeyup="say(value)">
      <input title="Day" type="date"><input title="At" type="time">
      <select title="Size" onchange="say(value)"><option>S<option>M</select>`);
    const fill = (name: string, text: string): Promise<Screen> =>
      act({ type: "type", element: named(screen, name).id, text });
    expect(logOf(await fill("Name", "Zoë"))).toBe("log Z Zo Zoë");
    expect(named(await act({ type: "type", text: " B." }), "Name").value).toBe("Zoë B.");
    expect(named(await act({ type: "key", keys: "Backspace" }), "Name").value).toBe("Zoë B");
    expect(named(await fill("Name", ""), "Name").value).toBe("");
    expect(named(await fill("Day", "3/7/2024"), "Day").value).toBe("2024-03-07");
    expect(named(await fill("At", "1:05 PM"), "At").value).toBe("13:05");
    const chosen = await act({ type: "select", element: named(screen, "Size").id, text: "M" });
    expect(logOf(chosen)).toMatch(/ M$/);
  });

  it("refuses what cannot be done, and says why", async () => {
    await show(`<button disabled>Off</button><select><option>S</select><input type="date">
      <p style="position:relative">Under<i style="position:absolute;inset:0"></i></p>
      <div style="position:relative"><button>Hid</button><p style="position:absolute;inset:0;margin:0"></div>`);
    const refusals: [Action, RegExp][] = [
      [{ type: "click", element: "99" }, /no element 99/],
      [{ type: "click", element: "1" }, /disabled/],
      [{ type: "click", element: "5" }, /covered/],
      [{ type: "click", point: [999, 1] }, /outside/],
      [{ type: "click" }, /needs a point/],
      [{ type: "select", element: "2", text: "XL" }, /no option "XL"/],
      [{ type: "type", element: "3", text: "soon" }, /does not fit/],
      [{ type: "type", element: "4", text: "a" }, /takes no text/],
      [{ type: "key", keys: "Control+Nope" }, /no key/],
      [{ type: "home" }, /not available/],
    ];
    for (const [action, reason] of refusals) expect(await driver.act(action)).toMatch(reason);
  });
});

describe("settling", () => {
  it("awaits timers, requests and transitions, but not endless intervals", async () => {
    const screen = await show(`${LOG}<button style="transition:width 60s;width:50px" onclick="
      style.width = '200px'; setInterval(() => {}, 1); setTimeout(say, 60000, 'late');
      setTimeout(() => fetch('${site.serve("", 200)}').then(() => say('fetched')), 300)">Go</button>`);
    const after = await click(screen, "Go");
    expect(logOf(after)).toBe("log fetched");
    expect(named(after, "Go").box?.[2]).toBe(208);
  });

  it("follows a link to a slow page", async () => {
    const screen = await show(`<a href="${site.serve("Arrived", 200)}">Next</a>`);
    expect(texts(await click(screen, "Next"))).toEqual(["Arrived"]);
  });

  it("reads a page that began to leave and stayed, with the ids that it had", async () => {
    const screen =
      await show(`<a href="/gone" onclick="insertAdjacentHTML('beforebegin', '<p>Stayed</p>')">Next</a>
      <script>navigation.onnavigate = (event) => event.preventDefault()</script>`);
    const next = await click(screen, "Next");
    expect(texts(next)).toEqual(["Stayed", "Next"]);
    expect(named(next, "Next").id).toBe(named(screen, "Next").id);
  });

  it("gets past dialogs and pop-ups", async () => {
    const screen = await show(
      `${LOG}<button onclick="alert(1); window.open(); say(confirm('Sure?'))">Go</button>`,
    );
    expect(logOf(await click(screen, "Go"))).toBe("log true");
  });

  it("gives up on a page that hangs, and the browser serves the next", async () => {
    const hanging = await PageDriver.open(chromium, { ...options, deadlineMs: 500 });
    await expect(hanging.observe("(() => { for (;;); })()")).rejects.toThrow(EnvironmentError);
    await hanging.close();
    expect(texts(await show("Alive"))).toEqual(["Alive"]);
  });
});
