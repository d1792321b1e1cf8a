import { afterAll, expect, test } from "vitest";
import { startScriptedServer } from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { launchBrowser } from "../testing/browser.ts";
import { startTestLab } from "../testing/lab.ts";
import { violationsOn } from "../testing/pages.ts";
import { Person } from "../testing/person.ts";

const lab = await startTestLab();
afterAll(lab.stop);
const server = await startScriptedServer(() => '{"type": "wait"}');
afterAll(server.close);
const browser = await launchBrowser();

const admin = await Person.at(browser, { baseURL: lab.url });
const { page } = admin;
await admin.join(lab.joinUrl);

const [READ, WRITTEN] = ["$ a million tokens read", "$ a million tokens written"];
const stored = (name) => expect.poll(() => admin.api(`/endpoints/${name}`), { timeout: 30_000 });

test("the form refuses half a price, and clears what is emptied", async () => {
  await page.goto("/new-endpoint", { waitUntil: "networkidle" });
  const numbers = {
    "Requests at once": "2",
    "Timeout in seconds": "9",
    Retries: "1",
    "Most tokens in an answer": "77",
    "Most pixels": "5000",
    [READ]: "3",
  };
  const address = { Name: "typed", Address: server.url, Model: "m" };
  await admin.submit({ ...address, ...numbers }, "Register endpoint");
  await admin.sees("Give both prices");
  await admin.submit({ [WRITTEN]: "15" }, "Register endpoint");
  await admin.heading("typed").waitFor();
  await stored("typed").toMatchObject({
    prices: { input: 3, output: 15 },
    dailyCap: 20,
    maxTokens: 77,
  });

  await page.reload({ waitUntil: "networkidle" });
  const labels = [...Object.keys(numbers), WRITTEN, "Daily cap in dollars"];
  await admin.submit(Object.fromEntries(labels.map((label) => [label, ""])), "Save");
  await stored("typed").toMatchObject({
    prices: null,
    dailyCap: null,
    maxTokens: 512,
    limits: { concurrency: 4, timeoutSeconds: 60, retries: 3 },
    prompt: expect.not.objectContaining({ maxPixels: 5000 }),
  });
});

test("an endpoint's page shows what it has spent, and that it is capped", async () => {
  const paid = {
    prices: { input: 20_000, output: 0 },
    dailyCap: 2,
    prompt: { screenshot: "none" },
  };
  await admin.api("/endpoints", {
    name: "paid",
    role: "planner",
    url: server.url,
    model: "m",
    ...paid,
  });
  await admin.api("/agents", { name: "paid", planner: "paid" });
  await admin.api("/agents/paid/act", { instruction: "Wait", screen: { elements: [] } });

  await page.goto("/endpoints/paid");
  await admin.sees("Today: $2.00 of $2.00");
  await admin.sees("It has reached its daily cap");
  const row = admin.table("Spending by day").getByRole("row").last();
  expect(await row.getByRole("cell").allInnerTexts()).toEqual([
    "",
    "Act",
    "1",
    "0",
    "100",
    "10",
    "$2.00",
  ]);
  expect(await violationsOn(page)).toEqual([]);
});

test("the form offers an API's own tool, and takes extra fields as JSON", async () => {
  await page.goto("/new-endpoint", { waitUntil: "networkidle" });
  await page.getByLabel("API", { exact: true }).selectOption("anthropic");
  await page.getByLabel("Dialect", { exact: true }).selectOption("anthropic-computer");
  const address = { Name: "hosted", Address: server.url, Model: "m" };
  await admin.submit({ ...address, "Extra body fields": "{effort" }, "Register endpoint");
  await admin.sees("must be a JSON object");
  expect(await violationsOn(page)).toEqual([]);
  await admin.submit({ "Extra body fields": '{"tool_choice": null}' }, "Register endpoint");
  await admin.heading("hosted").waitFor();
  await stored("hosted").toMatchObject({
    api: "anthropic",
    extraBody: { tool_choice: null },
    prompt: { dialect: "anthropic-computer", screenshot: "plain", earlierScreenshots: 4 },
  });

  // What the model is asked stays as it was, so there is no new version.
  await page.reload({ waitUntil: "networkidle" });
  await admin.submit({ Retries: "1" }, "Save");
  await stored("hosted").toMatchObject({ limits: { retries: 1 }, version: 1 });
});
