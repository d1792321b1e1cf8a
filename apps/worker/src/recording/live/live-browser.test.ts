import { named, startServer, testChromium } from "@tandem/browser/testing";
import { actionValue, centre } from "@tandem/core/gui";
import { addSite, changeSite, listDemonstrations, readShard } from "@tandem/db";
import { createTestStore } from "@tandem/db/testing";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { OpenBrowsers } from "../../requests/open-browsers.ts";
import { LiveBrowser } from "./live-browser.ts";

const store = await createTestStore();
afterAll(store.close);
const chromium = testChromium();
afterAll(() => chromium.close());
const [server, stranger] = await Promise.all([startServer(), startServer("localhost")]);
const member = { owner: "ada", name: "Ada" };

/** A browser on a site of its own, which is worked by points and keys, as from the dashboard. */
async function open(html, settings = {}) {
  const url = server.serve(`<!doctype html>${html}`);
  const origins = [server.origin];
  const site = await addSite(store, { name: url, origins, disposable: true, ...settings });
  const order = { store, chromium, siteId: site.id, signedOut: false, member };
  const browser = new LiveBrowser("id", order);
  onTestFinished(() => browser.close("The test is over."));
  await browser.open(url);
  const act = (action) => browser.run({ type: "act", action });
  const pointAt = (type, name) => act({ type, point: centre(named(browser.screen, name).box) });
  return {
    site,
    browser,
    act,
    click: (name) => pointAt("click", name),
    hover: (name) => pointAt("hover", name),
    type: (text) => act({ type: "type", text }),
    press: (keys) => act({ type: "key", keys }),
    record: () => browser.run({ type: "record", job: "job", instruction: "Do it" }),
    steps: () =>
      browser
        .view()
        .demonstration.steps.map(({ action, target }) =>
          [action.type, actionValue(action), target].filter(Boolean).join(" "),
        ),
  };
}

test("a person's clicks and keys are saved as an agent's moves, on the screens before them", async () => {
  const { site, browser, act, click, hover, type, press, record, steps } = await open(`
    <style>nav a { display: none } nav:hover a { display: inline }</style>
    <form onsubmit="return false">
      <label>Name <input></label> <label>City <input value="Leeds"></label>
      <select aria-label="Terms"><option>Prepaid<option>Net 30</select>
      <label>Size <select><option>Small<option>Large</select></label>
      <label>Due <input type="date"></label> <label>Notes <textarea></textarea></label>
      <div contenteditable aria-label="Body" style="height: 60px"></div>
    </form>
    <nav><button>More</button> <a href="#" onclick="confirm('Sure?')">Archive</a></nav>`);
  await record();
  await act({ type: "click", point: [900, 600] });
  await hover("More");
  await click("Name");
  await type("Adx");
  await press("Backspace");
  await type("é");
  await press("Tab");
  await press("ControlOrMeta+a");
  await type("York");
  await click("Terms");
  await click("Net 30");
  await press("Tab");
  await type("L");
  await press("Tab");
  await type("03072024");
  for (const name of ["Notes", "Body"]) {
    await click(name);
    await type("a");
    await press("Enter");
    await type("b");
  }
  await hover("More");
  await click("Archive");
  await click("OK");
  expect(steps()).toEqual([
    'type Adé textbox "Name"',
    'type York textbox "City"',
    'select Net 30 combobox "Terms"',
    'select Large combobox "Size"',
    expect.stringMatching(/^type 2024-03-07 .*"Due"/),
    'type a\nb textbox "Notes"',
    'type a\nb textbox "Body"',
    'hover button "More"',
    'click link "Archive"',
    'click button "OK"',
  ]);

  await browser.run({ type: "save", status: "done", answer: "42" });
  expect(browser.view()).toMatchObject({ demonstration: null, refusal: null, closed: null });
  const [{ shard }] = await listDemonstrations(store.db, site);
  const saved = await readShard(store.blobs, shard);
  expect(saved[1].screen.elements.map(({ value }) => value)).toContain("Leeds");
  expect(saved.at(-1)).toMatchObject({
    action: { type: "finish", status: "done", text: "42" },
    tags: { task: "job", site: site.name },
  });
  for (const { screen } of saved) expect(await store.blobs.get(screen.image)).not.toHaveLength(0);
});

test("a password is in no view, and a demonstration that types one cannot be saved", async () => {
  const form = '<form><label>Key <input type="password" name="k"></label></form>';
  const { site, browser, click, type, press, record } = await open(form);
  await record();
  await click("Key");
  await type("hunter2");
  await press("Enter");
  await browser.run({ type: "save", status: "done" });
  expect(browser.view().refusal).toMatch(/^A password was typed/);
  expect(server.seen.paths.join()).toContain("k=hunter2");
  expect(JSON.stringify(browser.view())).not.toContain("hunter2");
  expect(await listDemonstrations(store.db, site)).toEqual([]);
});

test("the site's rules bind it as they do a task, and it is its member's alone", async () => {
  const { site, browser, click, record, steps } = await open(
    `<a href="${stranger.origin}">Away</a> <button>Wipe</button>
    <button onclick="fetch('/buy', { method: 'POST' })">Buy</button>`,
    { disposable: false, forbidden: { controls: ["Wipe"], urls: [] } },
  );
  await record();
  await click("Away");
  expect(browser.view().blockedOrigins).toEqual([stranger.origin]);
  await click("Wipe");
  expect(browser.view().refusal).toBe("That control is forbidden");
  await click("Buy");
  expect(browser.view().held).toHaveLength(1);
  await expect(click("Buy")).rejects.toThrow("approve or decline");
  await browser.run({ type: "decline" });
  expect([server.seen.writes, stranger.seen.connections, steps()]).toEqual([[], 0, []]);
  await click("Buy");
  await browser.run({ type: "approve" });
  expect([server.seen.writes, steps()]).toEqual([["POST /buy"], ['click button "Buy"']]);

  const browsers = new OpenBrowsers();
  await browsers.add(browser);
  expect(() => browsers.get({ id: "id", owner: "bob" })).toThrow("no such browser");

  await click("Buy");
  await changeSite(store, site.id, { forbidden: { controls: ["Wipe", "Buy"], urls: [] } });
  await expect.poll(() => browser.view().closed, { timeout: 10_000 }).toContain('forbids "Buy"');
  expect(server.seen.writes).toHaveLength(1);
});
