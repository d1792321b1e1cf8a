import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { launchBrowser } from "../testing/browser.ts";
import { tandem } from "../testing/command.ts";
import { startTestLab } from "../testing/lab.ts";
import { Person } from "../testing/person.ts";

const lab = await startTestLab();
afterAll(lab.stop);
const browser = await launchBrowser();
const admin = await Person.at(browser, { baseURL: lab.url });
const { page, field, button, sees } = admin;
afterEach(() => expect(admin.faults.splice(0)).toEqual([]));

await page.goto(lab.joinUrl);
await admin.submit(
  { Name: "A", Email: "a@example.com", Password: "a long password" },
  "Create account",
);
await sees("Nothing is running");

const fileOf = (name: string, text: string) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(text),
});
const lines = (rows: object[]): string => rows.map((row) => JSON.stringify(row)).join("\n");

test("a suite's file passes through the form as it was typed", async () => {
  await admin.api("/sites", { name: "shop", origins: ["http://shop.invalid"] });
  const suite = (text: string) => `name: shop
site: shop
tasks:
  - name: ship
    instruction: |
      Enter {zip}.
      Then ship it.
    values: { zip: [02134] }
    check:
      textVisible: ${text}`;
  await page.goto("/suites/new", { waitUntil: "networkidle" });
  await field("Fill in from a file").setInputFiles(fileOf("shop.yaml", suite("Order #{zip}")));
  await sees('shop.yaml:10: "#{zip}" would be dropped');
  await field("Fill in from a file").setInputFiles(fileOf("shop.yaml", suite('"Order #{zip}"')));
  await expect.poll(() => field("Instruction").inputValue()).toBe("Enter {zip}.\nThen ship it.");
  await button("Add a wording").click();
  await admin.submit(
    { "Wording 2": "Ship to\n{zip}.", "And these fields hold": "Price: 19.90" },
    "Save and check",
  );
  await page.waitForURL("/suites/shop");
  expect((await admin.api("/suites/shop")).definition.tasks).toMatchObject([
    {
      instruction: ["Enter {zip}.\nThen ship it.", "Ship to\n{zip}."],
      values: { zip: ["02134"] },
      check: { textVisible: "Order #{zip}", fields: { Price: "19.90" } },
    },
  ]);
});

test("pasted YAML keeps its text, and a lone number of seeds is refused", async () => {
  await page.goto("/experiments/new", { waitUntil: "networkidle" });
  // What is typed before the page's script has loaded is lost.
  await vi.waitUntil(async () => {
    await field("The experiment as YAML").fill("name: 1.10\nrecipe: evaluate\nseeds: 20");
    return (await field("Name").inputValue()) === "1.10";
  }, 30_000);
  await button("Launch").click();
  await sees("Write [20] for that one alone");
});

test("the launch form offers a suite's tasks, and loses nothing that was typed", async () => {
  const yaml = field("The experiment as YAML");
  const choose = (recipe) => page.getByRole("radio", { name: new RegExp(`^${recipe}`) }).check();
  await page.goto("/experiments/new?recipe=evaluate", { waitUntil: "networkidle" });
  await field("Agent").fill("mine");
  await field("Tasks").fill("button");
  await field("click-button").check();
  const typed = await yaml.inputValue();
  expect(typed).toMatch(/agent: mine\s+tasks:\W+click-button/);

  // Tasks are a suite's, so they are not asked for with a dataset.
  await yaml.fill("recipe: evaluate\ndataset: steps");
  await field("Tasks").waitFor({ state: "hidden" });
  await yaml.fill(typed);

  await choose("co-epg");
  expect(await page.locator("form input:not([type=radio], [type=checkbox]):visible").count()).toBe(
    6,
  );
  await page.getByRole("textbox", { name: "Rounds" }).fill("7");
  await choose("evaluate");
  expect(await yaml.inputValue()).toBe(typed);

  await yaml.fill(`${typed}seeds: [1,`);
  await sees("The form is locked");
  expect(await field("Agent").isDisabled()).toBe(true);
  await admin.link("Agents").click();
  await admin.heading("Agents").waitFor();
  await page.goBack();
  await expect.poll(() => yaml.inputValue()).toBe(`${typed}seeds: [1,`);

  await page.goto("/experiments/new");
  await admin.link("Go on with that").click();
  await button("Write the YAML from the form").click();
  await choose("co-epg");
  expect(await page.getByRole("textbox", { name: "Rounds" }).inputValue()).toBe("7");
});

test("a submission's page says why its predictions are unusable, or what its intervals rest on", async () => {
  const steps = [0, 1, 2, 3, 4, 5].map((row) => {
    const [x, y] = [100 + 300 * row, 900 - 150 * row];
    return {
      episode: `e${row % 2}`,
      index: row >> 1,
      instruction: "Click it",
      screen: { width: 2000, height: 1200 },
      action: { type: "click", point: [x, y] },
      target: { boxes: [[x - 20, y - 20, x + 20, y + 20]] },
    };
  });
  const path = join(lab.home, "clicks.jsonl");
  await writeFile(path, lines(steps));
  expect(
    await tandem(["import", path, "--name", "clicks"], { env: { TANDEM_HOME: lab.home } }),
  ).toMatchObject({ status: 0 });
  async function submit(answer: (point: number[]) => object): Promise<void> {
    const rows = steps.map((step) => ({
      ...step,
      action: { type: "click", ...answer(step.action.point) },
    }));
    await page.goto("/datasets/clicks/submit", { waitUntil: "networkidle" });
    await field("Predictions").setInputFiles(fileOf("mine.jsonl", lines(rows)));
    await button("Submit").click();
  }
  await page.goto("/datasets/clicks/submit", { waitUntil: "networkidle" });
  await field("Predictions").setInputFiles(fileOf("mine.zip", "PK\x03\x04"));
  await button("Submit").click();
  await sees("is a zip. Unpack it");

  await submit(([x, y]) => ({ x, y }));
  await sees("All 6 predictions are unparsable");
  await submit(([x, y]) => ({ point: [x / 2, y / 1.2] }));
  await sees("read as coordinates from 0 to 1000");
  await submit((point) => ({ point }));
  await sees("rough: over only 2 episodes; n = 2 episodes");
});
