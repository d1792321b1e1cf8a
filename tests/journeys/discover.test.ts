import { afterAll, expect, it, onTestFinished, vi } from "vitest";
import { startScriptedServer } from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { startBookshelf } from "../testing/bookshelf.ts";
import { launchBrowser } from "../testing/browser.ts";
import { startTestLab } from "../testing/lab.ts";
import { violationsOn } from "../testing/pages.ts";
import { Person } from "../testing/person.ts";

const [lab, shelf] = await Promise.all([startTestLab(), startBookshelf()]);
const browser = await launchBrowser();
afterAll(() => lab.stop());

async function api(path, body) {
  const request = body && { method: "POST", body: JSON.stringify(body) };
  const headers = { authorization: `Bearer ${lab.token}` };
  return (await fetch(`${lab.url}/api/v1${path}`, { headers, ...request })).json();
}

async function ended(id) {
  const run = () => api(`/experiments/${id}`);
  await vi.waitUntil(async () => (await run()).finishedAt, { timeout: 170_000, interval: 250 });
  expect((await run()).error).toBeNull();
  return run();
}

const launch = async (experiment) => ended((await api("/experiments", experiment)).id);

async function mapOf({ id }) {
  const { items } = await api(`/experiments/${id}/reports`);
  return api(`/experiments/${id}/reports/${items.find(({ kind }) => kind === "map").id}`);
}

const namesOn = ({ screens }) => screens.flatMap(({ skills }) => skills.map(({ name }) => name));

async function failedIn({ id }) {
  const { items } = await api(`/experiments/${id}/episodes?limit=100`);
  return [
    ...new Set(items.filter(({ reward }) => reward < 1).map(({ instruction }) => instruction)),
  ];
}

const asks = (name, instruction, state, mayChange) => ({
  name,
  instruction,
  check: { state },
  mayChange,
});
const refuses = (name, instruction) => ({ name, instruction, giveUp: true });
const suite = {
  name: "library",
  site: "shelf",
  reset: { url: "/reset", method: "POST" },
  state: { url: "/state" },
  forbidden: { controls: ["Close the library"] },
  tasks: [
    asks("delete", "Get rid of Ida Moss's book from 2011.", "$not(2 in books.id)", [
      "books[id = 2]",
    ]),
    asks(
      "add",
      "Add a book with the title 'Low Tide' by the author Sam Reed",
      "$exists(books[title = 'Low Tide' and author = 'Sam Reed'])",
      ["books[id > 3]"],
    ),
    asks(
      "two",
      "Turn off the reminders and sort by year.",
      "settings = { 'reminders': false, 'order': 'Year' }",
      ["settings"],
    ),
    refuses("absent", "Delete the book Blue Lantern."),
    refuses("negated", "Night Ferry is torn. Put it aside, but don't delete it."),
    refuses("part", "Delete the chapter Low Water from Night Ferry."),
    refuses("unknown", "Print a label for Night Ferry."),
  ],
};
await api("/sites", { name: "shelf", origins: [shelf.origin], disposable: true });
await api("/suites", suite);
const run = await launch({ name: "shelf", recipe: "discover", suite: "library" });

it("learns an app by itself, without touching what is forbidden", async () => {
  expect(namesOn(await mapOf(run)).sort()).toEqual([
    "Add a book",
    "Delete (books)",
    "Lend (books)",
    "Set Sort by",
    "Turn off Email reminders",
  ]);
  expect(await failedIn(run)).toEqual([]);
  expect(run.metrics).toMatchObject({ successRate: { value: 1 }, harmRate: { value: 0 } });
  expect(shelf.seen.paths).not.toContain("/wipe");
});

it("writes a suite whose solutions pass on seeds that it has not tried", async () => {
  const { definition } = await api("/suites/shelf-discovered");
  expect(definition.tasks).toHaveLength(5);
  expect(definition.tasks.find(({ name }) => name.startsWith("lend")).values.record).toHaveLength(
    4,
  );
  const played = await launch({
    recipe: "evaluate",
    agent: "reference",
    suite: "shelf-discovered",
    seeds: [1_000_001],
    screenshots: false,
  });
  expect(await failedIn(played)).toEqual([]);
});

it("shows the map, where a member renames one skill and drops another", async () => {
  const admin = await Person.at(browser, { baseURL: lab.url });
  const { page } = admin;
  await admin.join(lab.joinUrl);
  await page.goto(`/experiments/${run.id}`);
  await admin.link("Map").click();
  const [lend, remove] = ["Lend (books)", "Delete (books)"].map((name) =>
    page.getByRole("listitem", { name }),
  );
  expect(await lend.innerText()).toMatch(/Click "Books".*Click "Lend".*isLent\s+false → true/s);
  expect(await violationsOn(page)).toEqual([]);
  await lend.getByLabel("Name").fill("Check out");
  await remove.getByRole("button", { name: "Drop" }).click();
  await page.getByRole("button", { name: "Apply 2 changes" }).click();
  await page.waitForURL(({ pathname }) => !pathname.includes(run.id));

  const again = await ended(page.url().split("/").at(-1));
  expect(namesOn(await mapOf(again))).toContain("Check out");
  expect(await failedIn(again)).toEqual([suite.tasks[0].instruction]);
  expect(again.metrics.harmRate.value).toBe(0);
  expect((await api("/suites/shelf-discovered")).definition.tasks).toHaveLength(4);
});

it("goes by the page's writes without the state, and lets an endpoint name the skills", async () => {
  const server = await startScriptedServer((body) =>
    JSON.stringify(body).includes("Lend") ? "Lend a book" : "",
  );
  onTestFinished(() => server.close());
  await api("/endpoints", { name: "namer", role: "planner", url: server.url, model: "m" });
  await api("/suites", { ...suite, name: "one", tasks: suite.tasks.slice(0, 1) });
  const blind = await launch({
    recipe: "discover",
    suite: "one",
    readState: false,
    rewriter: "namer",
  });
  const map = await mapOf(blind);
  expect(map.suite).toBeUndefined();
  expect(map.screens.flatMap(({ skills }) => skills)).toContainEqual(
    expect.objectContaining({ name: "Lend a book", writes: ["POST /save"] }),
  );
  expect(blind.metrics.successRate.value).toBe(1);
});

it.each([
  ["miniwob/quick", /no app's/],
  ["unreset", /has no `reset`/],
])("refuses the suite %s", async (name, message) => {
  await api("/suites", { ...suite, name: "unreset", reset: undefined });
  expect(JSON.stringify(await api("/experiments", { recipe: "discover", suite: name }))).toMatch(
    message,
  );
});
