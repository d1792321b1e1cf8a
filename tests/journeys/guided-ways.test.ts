import { afterAll, afterEach, expect, onTestFinished, test } from "vitest";
import { listen } from "../../apps/web/src/server/testing/listen.ts";
import { startScriptedServer } from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { launchBrowser } from "../testing/browser.ts";
import { startTestLab } from "../testing/lab.ts";
import { violationsOn } from "../testing/pages.ts";
import { Person } from "../testing/person.ts";

// One lab. Each test goes on from where the one before it stopped.

const PASSWORD = "open sesame";
const RUN_MS = 120_000;

/** Its controls are at known points, since the live view is a picture. */
const [FIELD, BUTTON] = [
  [200, 120],
  [200, 220],
];
const form = (title, field, button) => `<!doctype html><title>${title}</title><h1>${title}</h1>
  <style>input, button { position: absolute; left: 100px; width: 200px; height: 40px }</style>
  <form method="post"><input ${field} style="top: 100px"><button style="top: 200px">${button}</button></form>`;
const orders = [];
const shop = await listen(async (request, response) => {
  const sent = new URLSearchParams(Buffer.concat(await request.toArray()).toString());
  const show = (page) => response.setHeader("content-type", "text/html").end(page);
  if (sent.get("key") === PASSWORD)
    return response.writeHead(303, { location: "/", "set-cookie": "session=yes" }).end();
  if (request.headers.cookie !== "session=yes")
    return show(form("Sign in", 'name="key" type="password" aria-label="Key"', "Enter"));
  if (sent.has("item")) orders.push(sent.get("item"));
  show(form(sent.has("item") ? "Ordered" : "Shop", 'name="item" aria-label="Item"', "Order"));
});
afterAll(shop.close);

const lab = await startTestLab();
afterAll(lab.stop);
const browser = await launchBrowser();

const admin = await Person.at(browser, { baseURL: lab.url });
const { page, button, field, link, sees } = admin;
afterEach(() => expect(admin.faults).toEqual([]));
await page.goto(lab.joinUrl, { waitUntil: "networkidle" });
await admin.submit(
  { Name: "Admin", Email: "admin@example.com", Password: "a long password" },
  "Create account",
);

const region = (name) => page.getByRole("region", { name, exact: true });

async function startWay(name) {
  await link("Home").click();
  await page.getByRole("list", { name: "Ways to start" }).getByRole("link", { name }).click();
}

async function launched() {
  await page.waitForURL(/experiments\/[\da-f-]{36}$/);
  return new URL(page.url()).pathname;
}

const succeeds = (run) =>
  expect
    .poll(() => admin.api(run), { timeout: RUN_MS, interval: 500 })
    .toMatchObject({ status: "succeeded" });

async function clickInSite([x, y]) {
  const surface = field("Click and type in the site");
  const scale = (await surface.boundingBox()).width / 1280;
  await surface.click({ position: { x: x * scale, y: y * scale } });
}

async function fillInSite(text) {
  await clickInSite(FIELD);
  await page.keyboard.type(text);
  await clickInSite(BUTTON);
  await button("Approve").waitFor();
  const held = await region("Waiting for approval").innerText();
  await button("Approve").click();
  await button("Approve").waitFor({ state: "detached" });
  return held;
}

test("an agent learns the job that it is shown on a site", { timeout: 4 * RUN_MS }, async () => {
  await sees("Nothing is running");
  await startWay("Teach your app");
  await admin.submit({ Name: "shop", Address: "shop.example" }, "Add site");
  await sees("must start with http");
  await admin.submit({ Address: shop.url }, "Add site");
  await button("Open the browser").click();
  // The worker first starts a process, and that a browser.
  await region("The lab's browser").waitFor({ timeout: RUN_MS });
  expect(await fillInSite(PASSWORD)).toContain("key={{hidden}}");
  await button("Keep this sign-in").click();
  await sees("The lab keeps a sign-in");

  const instructions = { bolts: "Order bolts", hinges: "We need more hinges", nails: "Buy nails" };
  for (const [item, Instruction] of Object.entries(instructions)) {
    await admin.submit({ Job: "Order", Instruction }, "Start recording");
    await sees("Your steps appear here");
    await fillInSite(item);
    if (item === "nails") {
      // A reload finds the browser again, in mid-recording.
      await page.reload();
      await sees("Type “nails”");
      expect(await violationsOn(page)).toEqual([]);
    }
    await button("Save").click();
    await button(`Delete: ${Instruction}`).waitFor();
  }
  await button("Delete: Buy nails").click();
  await sees("2 of about 5");
  expect(orders).toEqual(["bolts", "hinges", "nails"]);

  // A question's answer, and a job that cannot be done.
  await admin.submit({ Job: "Ask", Instruction: "What is the shop called?" }, "Start recording");
  await admin.submit({ Answer: "Shop" }, "Save");
  await button("Delete: What is the shop called?").waitFor();
  await admin.submit({ Job: "Ask", Instruction: "Who owns the shop?" }, "Start recording");
  await button("Save as impossible").click();
  await button("Delete: Who owns the shop?").waitFor();
  await button("Close the browser").click();

  await button("Train the agent").click();
  const run = await launched();
  const { items } = await admin.api("/datasets/shop-recordings/steps");
  const actionsFor = (instruction) =>
    items.filter((step) => step.instruction === instruction).map(({ action }) => action);
  expect(items).toHaveLength(8);
  for (const text of ["bolts", "hinges"]) {
    expect(actionsFor(instructions[text]).map((action) => [action.type, action.text])).toEqual([
      ["type", text],
      ["click", undefined],
      ["finish", undefined],
    ]);
  }
  expect(actionsFor("What is the shop called?")).toMatchObject([{ text: "Shop" }]);
  expect(actionsFor("Who owns the shop?")).toMatchObject([{ status: "impossible" }]);
  expect(JSON.stringify(items)).not.toContain("sesame");
  await succeeds(run);

  // The agent is signed in, and its write waits on the home page.
  await admin.api("/tasks", { agent: "shop", url: shop.url, instruction: "Order bolts" });
  await expect
    .poll(async () => (await admin.api("/tasks")).items[0].status, { timeout: RUN_MS })
    .toBe("waiting");
  await link("Home").click();
  await region("Waiting for you").getByRole("link", { name: "Order bolts" }).click();
  await sees("item=bolts");
  await button("Decline").click();
});

test("a dataset is imported and trained on", async () => {
  const box = [20, 20, 100, 50];
  const step = {
    episode: "save",
    index: 0,
    instruction: "Save",
    screen: { width: 320, height: 200, elements: [{ id: "a", role: "button", text: "Save", box }] },
    action: { type: "click", point: [60, 35] },
    target: { boxes: [box] },
  };
  await startWay("Train on a dataset");
  await sees("8 steps in 4 episodes");
  await page.getByText("Import a dataset").click();
  const buffer = Buffer.from(JSON.stringify(step));
  await field("The files").setInputFiles({ name: "toolbar.jsonl", mimeType: "text/plain", buffer });
  await button("Import").click();
  await sees("1 step in 1 episode");

  // Its steps have no screenshots, which is said before anything runs.
  await field("Model").selectOption("vision");
  await admin.submit({ "Base model": "Qwen/Qwen2.5-VL-3B-Instruct" }, "Train the agent");
  await sees("sees only pixels");
  await field("Model").selectOption("compact");
  await button("Train the agent").click();
  const run = await launched();
  expect(await admin.api(run)).toMatchObject({
    name: "toolbar-agent",
    recipe: "fine-tune",
    settings: { dataset: "toolbar" },
  });
  await link("Home").click();
  await region("Running").getByRole("link", { name: "toolbar-agent" }).waitFor();
  await admin.api(`${run}/cancel`, {});
});

test("a model is connected and evaluated, and leads on the home page", async () => {
  const model = await startScriptedServer(() => '{"type": "click", "point": [200, 220]}');
  onTestFinished(model.close);
  await startWay("Evaluate a model");
  // It starts open in a lab that has no model.
  const connect = page.getByText("Connect a model by its API");
  await connect.waitFor();
  if (!(await button("Connect and test").isVisible())) await connect.click();
  const settings = { Name: "clicker", Address: model.url, "Its name on the server": "m" };
  await admin.submit(settings, "Connect and test");
  await sees("Misses its targets");
  await field("Benchmark").selectOption("shop-recordings (dataset)");
  await button("Evaluate").click();
  await succeeds(await launched());

  // It is right at the two clicks among eight steps.
  await link("Home").click();
  const best = region("Best agents").getByRole("listitem").filter({ hasText: "clicker" });
  expect(await best.innerText()).toMatch(/shop-recordings.* under tandem .*25\.0%/s);
});

test("the ways fit a phone, whose menu leads to them", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const address of ["/teach/shop", "/teach", "/evaluate", "/train", "/"]) {
    await page.goto(address, { waitUntil: "networkidle" });
    expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBe(360);
  }
  await button("Menu").click();
  await link("Datasets").click();
  await admin.table("Datasets").waitFor();
  expect(await link("Workers").isVisible()).toBe(false);
});
