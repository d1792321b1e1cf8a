import { afterAll, afterEach, expect, onTestFinished, test } from "vitest";
import { listen } from "../../apps/web/src/server/testing/listen.ts";
import { A_DOLLAR_A_CALL } from "../../apps/worker/src/models/endpoint/testing/endpoints.ts";
import {
  promptOf,
  refusal,
  startScriptedServer,
} from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { launchBrowser } from "../testing/browser.ts";
import { startTestLab } from "../testing/lab.ts";
import { violationsOn } from "../testing/pages.ts";
import { Person } from "../testing/person.ts";

// One lab, with a shop of two buttons. Each test goes on from where the one before it stopped.

function gate() {
  let open;
  return { opened: new Promise((resolve) => (open = resolve)), open };
}

const [returnsPage, fourthCall] = [gate(), gate()];
const button = (text, done) =>
  `<button style="width: 100px; height: 40px" onclick="document.body.innerText = '${done}'">${text}</button>`;
const shop = await listen(async ({ url }, response) => {
  if (url === "/returns") await returnsPage.opened;
  response
    .setHeader("content-type", "text/html")
    .end(`<title>Shop</title>${button("Buy", "Bought")}${button("Return", "Returned")}`);
});

// `careful` presses the button that it is told to, and `hasty` always the first.
let carefulCalls = 0;
const model = await startScriptedServer(async (request) => {
  const isCareful = request.model === "careful";
  if (isCareful && ++carefulCalls === 1) return refusal(503, "Overloaded", { "retry-after": "0" });
  if (isCareful && carefulCalls === 4) await fourthCall.opened;
  const x = isCareful && promptOf(request).includes("Send it back") ? 160 : 50;
  return JSON.stringify({ type: "click", point: [x, 25] });
});

const lab = await startTestLab();
const browser = await launchBrowser();
afterAll(() => Promise.all([lab.stop(), shop.close(), model.close()]));

const admin = await Person.at(browser, { baseURL: lab.url });
const { page, link, heading, field, sees, table } = admin;
// The first job also starts a runner and its browser.
const PATIENCE_MS = 90_000;
page.setDefaultTimeout(PATIENCE_MS);
const api = (route, data) => admin.api(route, data);
afterEach(() => expect(admin.faults.splice(0)).toEqual([]));
await admin.join(lab.joinUrl, "Ada");

await api("/sites", { name: "shop", origins: [shop.url], disposable: true });
const tasks = [
  { name: "buy", start: "/", instruction: "Order it: {n}", check: { textVisible: "Bought" } },
  {
    name: "return",
    start: "/returns",
    instruction: "Send it back: {n}",
    check: { textVisible: "Returned" },
  },
].map((task) => ({ ...task, values: { n: { from: 1, to: 1_000_000 } } }));
await api("/suites", { name: "shop", site: "shop", maxSteps: 1, tasks });
for (const name of ["careful", "hasty"]) {
  const served = { url: model.url, model: name, prompt: { dialect: "tandem", points: true } };
  await api("/endpoints", { name, role: "planner", prices: A_DOLLAR_A_CALL, ...served });
  await api("/agents", { name, planner: name });
}

const runs = {};
async function launch(name, settings) {
  const { id } = await api("/experiments", {
    name,
    recipe: "evaluate",
    suite: "shop",
    ...settings,
  });
  runs[name] = id;
  return id;
}
const ended = (id) => page.request.get(`/api/v1/experiments/${id}/events`, { timeout: 120_000 });
const open = (address) => page.goto(address, { waitUntil: "networkidle" });
const region = (name) => page.getByRole("region", { name, exact: true });
const textOf = (locator) => expect.poll(() => locator.innerText(), { timeout: PATIENCE_MS });
const firstRow = (name) => table(name).locator("tbody tr").first();

test("a suite's check shows its progress, then screenshots and one verdict", async () => {
  onTestFinished(returnsPage.open);
  await open("/suites/shop");
  await heading("Not checked yet").waitFor();
  await admin.button("Check").click();
  await sees("1 of 2 tasks done");
  await page.getByRole("progressbar").waitFor();
  await page.getByRole("img", { name: "buy: The start page" }).locator("image").waitFor();
  returnsPage.open();
  await heading("Ready: all 2 tasks passed").waitFor();
  expect(await violationsOn(page)).toEqual([]);

  const solved = { ...tasks[0], check: { textVisible: "Buy" } };
  await api("/suites", { name: "careless", site: "shop", tasks: [solved] });
  await ended((await api("/suites/careless/check", {})).id);
  await page.goto("/suites/careless");
  await textOf(region("Verdict")).toMatch(
    /Not ready: 1 of 1 task.*buy failed “The checker starts false”/s,
  );
});

test("a run shows its screen and its score so far, and a stop at its budget is no failure", async () => {
  onTestFinished(fourthCall.open);
  await open(`/experiments/${await launch("whole", { agent: "careful", budget: { dollars: 4 } })}`);
  await textOf(region("Now playing")).toMatch(/100%\s+2 of 2 episodes, 8 to go.*Order it/s);
  await page.getByRole("img", { name: "Current screen" }).locator("image").waitFor();
  expect(await violationsOn(page)).toEqual([]);
  fourthCall.open();

  await sees("It stopped at its budget");
  expect(await page.locator("main").innerText()).toContain("Stopped");
  expect(await page.locator("main .text-bad").allInnerTexts()).toEqual([]);
  expect(await violationsOn(page)).toEqual([]);
  await admin.submit({ "Budget in dollars": "50" }, "Set and resume");
  await textOf(region("What it did")).toContain("Let careful play 2 tasks of shop");
});

test("an endpoint lists its calls, in any order, and those that failed", async () => {
  await open("/endpoints/careful");
  await sees("In 30 days: 10 calls");
  await textOf(firstRow("Calls")).toMatch(/whole\s+Answered.*100\s+10\s+\$1\.00/s);
  await page.getByRole("link", { name: "Sort by Outcome" }).click();
  await textOf(firstRow("Calls")).toContain("503 Overloaded");
  await page.getByRole("combobox", { name: "Outcome" }).selectOption("failed");
  await textOf(table("Calls").locator("tbody")).toMatch(/^(?!.*Answered).*503 Overloaded/s);
});

test("Failures opens on a result that has some, with the instruction and the expected action", async () => {
  const sweep = { values: { agent: ["hasty", "careful"] } };
  await ended(await launch("trial", { agent: "hasty", seeds: [1_000_000], sweep }));
  await page.goto(`/experiments/${runs.trial}/failures`);
  await sees("1 of 2 episodes failed");
  await textOf(firstRow("Failures")).toMatch(
    /Send it back.*click on button "Buy"\s+click on button "Return"/s,
  );
  expect(await violationsOn(page)).toEqual([]);
  await page.getByRole("link", { name: "Sort by Task" }).click();
  await table("Failures").locator("th[aria-sort=ascending]", { hasText: "Task" }).waitFor();
});

test("the player names its agent, fills its frame, plays by itself and goes on", async () => {
  await open(`/experiments/${runs.whole}/episodes?task=${(await api("/suites/shop")).tasks[1]}`);
  await firstRow("Episodes").getByRole("link").click();
  await link("careful v1").waitFor();
  await heading("Final screen").waitFor();
  await heading(/return.*seed 1000001/).waitFor();
  await admin.button("Pause").click();
  const screen = page.getByRole("img", { name: /^(Step 1|Final screen)/ });
  const spare = await screen.evaluate((svg) => svg.closest(".flex").clientWidth - svg.clientWidth);
  expect(spare).toBeLessThan(2);
  await page.goBack();
  await table("Episodes").waitFor();
});

test("while a screenshot loads, its step's box is not drawn on the one before", async () => {
  const [{ id }] = (await api(`/experiments/${runs.whole}/episodes`)).items;
  const { steps } = await api(`/episodes/${id}`);
  const screenshot = gate();
  await page.route(`**/screenshots/${steps[0].screen.image}`, async (route) => {
    await screenshot.opened;
    await route.continue();
  });
  onTestFinished(() => page.unrouteAll());
  await open(`/episodes/${id}?step=2`);
  await admin.button("Previous step").click();
  await sees("Loading the screenshot");
  expect(await page.locator("[data-mark]").count()).toBe(0);
  screenshot.open();
  await page.locator("[data-mark=box]").waitFor();
  expect(await page.locator("svg image").getAttribute("href")).toContain(steps[0].screen.image);
});

test("runs that share only some items are compared on those, also on a phone", async () => {
  await ended(await launch("hurried", { agent: "hasty" }));
  await page.setViewportSize({ width: 360, height: 740 });
  onTestFinished(() => page.setViewportSize({ width: 1280, height: 720 }));
  await page.goto(`/compare?runs=${runs.hurried},${runs.trial}`);
  await sees("On the 2 episodes that both have");
  await sees("Left out: 8 that only A · hurried has");
  const overflows = await page
    .getByRole("table")
    .evaluateAll((all) =>
      all.map(({ parentElement: frame }) => frame.scrollWidth - frame.clientWidth),
    );
  expect(overflows).toEqual([0, 0, 0]);
});

test("lists sort, filter and choose their columns", async () => {
  await open("/experiments");
  await textOf(firstRow("Experiments")).toMatch(/hurried.*hasty\s+shop\s+50\.0%.*Ada\s+\w+ \d+/s);
  await link("Sort by Result").click();
  await textOf(firstRow("Experiments")).toMatch(/^whole/);
  await field("Suite or dataset").and(page.locator("select")).selectOption("careless");
  await textOf(table("Experiments").locator("tbody")).toMatch(/^careless(?!.*whole)/s);
  await admin.button("Columns").click();
  await page.getByRole("checkbox", { name: "Took" }).check();
  await page.getByRole("checkbox", { name: "Sent by" }).uncheck();
  await link("Sort by Sent by").waitFor({ state: "detached" });
  expect(await violationsOn(page)).toEqual([]);
  await page.reload();
  await textOf(table("Experiments").locator("thead")).toMatch(/Took\s+Launched/);

  await open("/agents?sort=-name");
  await textOf(firstRow("Agents")).toMatch(/^hasty/);
  await field("Search Agents").fill("CARE");
  await page.keyboard.press("Enter");
  await textOf(table("Agents").locator("tbody")).toMatch(/^careful(?!.*hasty)/s);
});

test("a board breaks scores down and names its points, and its link explains itself", async () => {
  const [{ key }] = (await api("/leaderboards")).items;
  await open(`/leaderboard/${key}`);
  await textOf(firstRow("shop")).toMatch(/^1\s+careful.*Ada\s+\w+ \d+, \d{4}/s);
  await textOf(table("By task")).toMatch(/buy\S*\s+100%\s+100%.*return\S*\s+100%\s+0%/s);
  await page.getByRole("figure").first().locator("svg").getByText("hasty").waitFor();
  await link("Sort by Agent").click();
  await page.waitForURL(/sort=agent/);
  await link("Sort by Agent").click();
  await textOf(firstRow("shop")).toMatch(/^2.*hasty/s);

  await admin.button("Create link").click();
  await admin.submit({ Description: "Who may serve our customers?" }, "Save the description");
  await admin.button("Save the description").waitFor({ state: "detached" });
  await page.goto(await field("Shared link").inputValue());
  const text = await page.locator("main").innerText();
  expect(text).toMatch(
    /Last entry on \w+ \d+, \d{4}.*Who may serve our customers\?\s+Each agent was/s,
  );
  expect(text).not.toMatch(/protocol|ranker|pass@|Ada|\bsuite\b/i);
  expect(await violationsOn(page)).toEqual([]);
});

test("a page says when the lab is down, also behind a proxy, and when it is back", async () => {
  const notice = page.getByRole("alert").filter({ hasText: "The lab does not answer" });
  await open("/experiments");
  await page.route("**/api/v1/health", (route) =>
    route.fulfill({ status: 502, body: "Bad Gateway" }),
  );
  await notice.waitFor();
  await page.unrouteAll();
  await notice.waitFor({ state: "detached" });
  await Promise.all([lab.stop(), notice.waitFor()]);
  expect(await firstRow("Experiments").innerText()).toContain("hurried");
});
