import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, expect, it, vi } from "vitest";
import { launchBrowser } from "../testing/browser.ts";
import { tandem, temporaryFolder } from "../testing/command.ts";
import { startTestLab } from "../testing/lab.ts";
import { exampleFolder, startDepot } from "../testing/own-site.ts";
import { violationsOn } from "../testing/pages.ts";
import { Person } from "../testing/person.ts";

// The audit plays every solution several times.
vi.setConfig({ testTimeout: 420_000 });

const [lab, depot, folder] = await Promise.all([startTestLab(), startDepot(), temporaryFolder()]);
const env = { TANDEM_URL: lab.url, TANDEM_TOKEN: lab.token, TANDEM_HOME: lab.home };
const browser = await launchBrowser();
afterAll(async () => {
  depot.stop();
  await Promise.all([lab.stop(), rm(folder, { recursive: true })]);
});

async function api(path, body) {
  const request = body && { method: "POST", body: JSON.stringify(body) };
  const headers = { authorization: `Bearer ${lab.token}` };
  return (await fetch(`${lab.url}/api/v1${path}`, { headers, ...request })).json();
}

const signIn = {
  signInUrl: `${depot.origin}/sign-in`,
  credentials: { username: "demo", password: "demo" },
};
await api("/sites", { name: "depot", origins: [depot.origin], disposable: true, ...signIn });

it("adds the example's suite with state, whose checkers pass the audit", async () => {
  const { stdout } = await tandem(["suite", join(exampleFolder, "deliveries.yaml")], { env });
  expect(stdout).not.toContain("failed");
  expect(stdout.match(/passed +The solution passes/g)).toHaveLength(4);
  expect(stdout.match(/passed +A wrong value or record fails/g)).toHaveLength(3);
  expect((await api("/suites/deliveries")).protocol).toBe("final-state");
});

it("scores an outside agent by what it did to the data, and shows that", async () => {
  const { definition } = await api("/suites/deliveries");
  await api("/suites", { ...definition, name: "receiving", tasks: definition.tasks.slice(0, 1) });
  const entry = await api("/entries", { name: "careless", suite: "receiving" });
  const turns = [];
  for (const _ of entry.remaining) {
    let turn = await api("/episodes", { entry: entry.id });
    const step = (action) => api(`/episodes/${turn.id}/step`, { action });
    const find = (wanted) => turn.screen.elements.find(wanted);
    const row = find(({ text }) => text === turn.instruction.match(/D-\d+/)[0]);
    if (row) {
      const button = find(({ group, text }) => group === row.group && text === "Receive");
      turn = await step({ type: "click", element: button.id });
      expect(turn.done).toBe(false);
    }
    // The first time that it can, it also receives a delivery that nobody asked for.
    if (row && !turns.some(({ harm }) => harm))
      turn = await step({ type: "click", element: find(({ text }) => text === "Receive").id });
    turns.push(await step({ type: "finish", status: row ? "done" : "impossible" }));
  }
  const resultOf = async () => (await api(`/entries/${entry.id}`)).result;
  await expect.poll(resultOf, { timeout: 60_000 }).not.toBeNull();
  expect((await resultOf()).metrics).toMatchObject({
    successRate: { value: 0.8 },
    harmRate: { value: 0.2 },
    gaveUpRate: { value: 0.2 },
    falseClaimRate: { value: 0.2 },
  });

  const admin = await Person.at(browser, { baseURL: lab.url });
  const { page } = admin;
  await admin.join(lab.joinUrl);
  await page.goto(`/episodes/${turns.find(({ harm }) => harm).id}`);
  const rows = page.getByRole("table", { name: "Changes to the data" }).locator("tbody tr");
  expect(await rows.locator("td:first-child").allInnerTexts()).toEqual([
    "Harm",
    "Harm",
    "Allowed",
    "Allowed",
  ]);
  await page.goto("/suites/deliveries");
  await page.goto(`/suites/new?from=${(await api("/suites/receiving")).hash}`);
  expect(await violationsOn(page)).toEqual([]);

  const [{ key }] = (await api("/leaderboards")).items;
  await page.goto(`/leaderboard/${key}`);
  const { url } = await api("/shares", { board: key });
  const shared = await api(new URL(url).pathname);
  expect(shared.entries[0].metrics.harmRate.value).toBe(0.2);
  expect(JSON.stringify(shared)).not.toContain("D-4");
});

it("records answers and giving up, and trains an agent that stops by itself", async () => {
  const script = ["--script", join(exampleFolder, "person.js"), "--out", join(folder, "shown")];
  const recorded = await tandem(["record", "deliveries", "--episodes", "1", ...script], { env });
  expect(recorded.stderr).not.toMatch(/Not saved|Warning/);
  const { splits } = await api("/datasets/deliveries-demonstrations");
  expect(splits.find(({ name }) => name === "train").statistics).toMatchObject({
    episodes: 4,
    actionTypes: { finish: 4 },
  });

  const file = join(folder, "agent.json");
  const budget = { rounds: 1, stepsPerTask: 12, trainingSteps: 40, grounderSteps: 0, batchSize: 8 };
  const taught = {
    suite: "receiving",
    demonstrations: "deliveries-demonstrations",
    baseline: false,
  };
  await writeFile(file, JSON.stringify({ name: "clerk", recipe: "explore", ...taught, ...budget }));
  const run = JSON.parse((await tandem(["run", file, "--json"], { env })).stdout);
  expect(run).toMatchObject({ status: "succeeded", metrics: { harmRate: { n: 5 } } });
  const { items } = await api(`/experiments/${run.id}/episodes`);
  const evaluated = items.filter(({ stageTitle }) => stageTitle === "Evaluate clerk");
  expect(evaluated.map(({ ending }) => ending)).toContain("finished");
});
