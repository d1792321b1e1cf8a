import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { range } from "@tandem/core/common";
import { findReview, listStoredRules, openStore } from "@tandem/db";
import { createTestStore } from "@tandem/db/testing";
import type { Locator } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { raiseCases, toolbarObservation } from "../../apps/web/src/server/testing/raise-cases.ts";
import { storeSignIns } from "../../apps/web/src/server/testing/store-sign-ins.ts";
import { lines } from "../recipes/testing/datasets.ts";
import { launchBrowser } from "../testing/browser.ts";
import { tandem } from "../testing/command.ts";
import { startTestLab } from "../testing/lab.ts";

const PATIENCE = { timeout: 30_000 };
const account = { Name: "Member", Email: "member@example.com", Password: "a long password" };

const database = await createTestStore();
afterAll(() => database.close());
const lab = await startTestLab({ DATABASE_URL: database.databaseUrl });
afterAll(() => lab.stop());
const store = openStore({ databaseUrl: database.databaseUrl, home: lab.home });
afterAll(() => store.close());
const browser = await launchBrowser();
const page = await browser.newPage();
const faults: Error[] = [];
page.on("pageerror", (error) => faults.push(error));

const button = (name: string): Locator => page.getByRole("button", { name, exact: true });
const link = (name: string): Locator => page.getByRole("link", { name, exact: true });
const shown = (text: string): Promise<void> => page.getByText(text, { exact: true }).waitFor();
async function submit(values: Record<string, string>, name: string): Promise<void> {
  for (const [label, value] of Object.entries(values)) await page.getByLabel(label).fill(value);
  await button(name).click();
}
await page.goto(lab.joinUrl);
await submit(account, "Create account");

test("a member writes a rule, and settles each case with one key", async () => {
  // A rule is refused beside its field, then added under its site, and edited in place.
  await link("Rules").click();
  await submit({ Site: "shop", "Deal with every": "textbox", "Before using": "?" }, "Add rule");
  await page.getByLabel("Before using").and(page.locator("[aria-invalid=true]")).waitFor();
  await submit({ "Before using": "Pay" }, "Add rule");
  const shop = page.getByRole("region", { name: "shop" });
  await shop.getByRole("button", { name: "Edit" }).click();
  await shop.getByLabel("Kind").selectOption("never");
  await button("Save").click();
  await shown('Never use "Pay".');
  expect(await listStoredRules(store.db)).toMatchObject([
    { rule: { kind: "never", site: "shop", target: "Pay" }, editedBy: account.Name },
  ]);

  // More cases than load at once.
  const instructions = range(12).map((number) => `Save file ${number}`);
  const ids = await raiseCases(store, "toolbar", instructions);
  await link("Reviews").click();
  await shown("Save file 0");
  expect(await page.locator("[data-mark=box]").count()).toBe(2);
  await page.keyboard.press("r");
  await shown("Save file 1");
  await page.keyboard.press("u");
  for (const [position, key] of [..."swrrrrrrrrrw"].entries()) {
    await shown(`Save file ${position}`);
    await page.keyboard.press(key);
  }
  await shown("That was the last case");
  await link("Open 1").waitFor();
  const answers = await Promise.all(
    ids.map(async (id) => (await findReview(store.db, id))?.settledAs),
  );
  expect(answers).toEqual([null, false, ...range(9).map(() => true), false]);

  // An answer that does not reach the lab brings its case back, and says so.
  await link("Settled 11").click();
  await shown("Save file 11");
  await page.route(/reviews\.unsettle/, (request) => request.abort(), { times: 1 });
  await page.keyboard.press("o");
  await shown("Your answer was not saved.");
  await shown("Save file 11");
  await page.keyboard.press("o");
  await link("Open 2").waitFor();
  expect(faults).toEqual([]);
});

/** Someone else, at work over the API. */
async function colleague(method: string, path: string, body?: object) {
  const headers = { authorization: `Bearer ${lab.token}` };
  const response = await fetch(`${lab.url}/api/v1${path}`, {
    method,
    headers,
    body: JSON.stringify(body),
  });
  expect(response.status).toBe(200);
  return response.json();
}

/** Presses the button, answers the question that it raises, and gives that question. */
async function answering(name: string, answer: "accept" | "dismiss"): Promise<string> {
  const asked = page.waitForEvent("dialog");
  const pressed = button(name).click();
  const dialog = await asked;
  await dialog[answer]();
  await pressed;
  return dialog.message();
}

test("a second reviewer is shown the first one's answer, and their undo puts it back", async () => {
  const [id] = await raiseCases(store, "shared", ["Save it", "Save the next"]);
  await page.goto(`${lab.url}/reviews?dataset=shared`);
  await shown("Save it");
  const datasets = page.getByRole("combobox", { name: "Dataset" });
  expect(await datasets.locator("option:checked").textContent()).toBe("shared");
  await colleague("POST", `/reviews/${id}/settle`, { right: true });
  const answer = () => findReview(store.db, id);
  await page.keyboard.press("w");
  await page.getByText("tests has settled this case as right").waitFor();
  await shown("Save it");
  expect(await answer()).toMatchObject({ settledAs: true, settledBy: "tests" });

  await page.keyboard.press("w");
  await expect.poll(answer, PATIENCE).toMatchObject({ settledAs: false, settledBy: account.Name });
  await page.keyboard.press("u");
  await expect.poll(answer, PATIENCE).toMatchObject({ settledAs: true, settledBy: "tests" });
});

test("a rule that someone else has changed is shown beside what was typed", async () => {
  const { id } = await colleague("POST", "/rules", { kind: "never", site: "mail", target: "Send" });
  await page.goto(`${lab.url}/rules`);
  const mail = page.getByRole("region", { name: "mail" });
  await mail.getByRole("button", { name: "Edit" }).click();
  await mail.getByLabel("Never use").fill("Archive");
  await colleague("PUT", `/rules/${id}`, { kind: "never", site: "mail", target: "Forward" });
  await button("Save").click();
  await shown('Never use "Forward".');
  await button("Replace their rule").click();
  await shown('Never use "Archive".');
});

test("a mined rule shows its evidence, and is accepted or dismissed with a click", async () => {
  await page.goto(`${lab.url}/rules`);
  await shown("Nothing to suggest");
  await storeSignIns(store, "app/club/enter");
  await page.goto(`${lab.url}/rules`, { waitUntil: "networkidle" });
  const suggestions = page.getByRole("region", { name: "Suggested rules" }).getByRole("listitem");
  const [never, before] = ["Wipe", "Enter button"].map((hasText) =>
    suggestions.filter({ hasText }),
  );
  expect(await never.innerText()).toContain("All 3 episodes that used it did harm.");
  expect(await before.innerText()).toContain("1 of 4 failed episodes broke it.");

  await never.getByRole("button", { name: "Dismiss" }).click();
  await never.waitFor({ state: "detached" });
  await before.getByRole("button", { name: "Accept" }).click();
  await page.getByRole("region", { name: "club/enter" }).getByText("Name textbox").waitFor();
  await shown("Nothing to suggest");

  await link("Show the dismissed").click();
  await button("Restore").click();
  await shown("Nothing dismissed");
  await link("Show the suggested").click();
  await never.getByRole("link", { name: "seed 8" }).click();
  await page.waitForURL(/\/episodes\/\w+\?step=1$/);
  await page.getByText("Sign in as Ana").first().waitFor();
});

test("two files of one name are two datasets, and pages ask before they take a name over", async () => {
  const file = join(lab.home, "reference.jsonl");
  const env = { TANDEM_URL: lab.url, TANDEM_TOKEN: lab.token };
  async function writeSteps(instruction: string): Promise<void> {
    const step = {
      episode: "e",
      index: 0,
      instruction,
      action: { type: "click", element: "save" },
    };
    await writeFile(file, lines([{ ...step, screen: toolbarObservation("").screen }]));
  }
  for (const name of ["reference", "reference-2"]) {
    await writeSteps(name);
    expect((await tandem(["import", file], { env })).stdout).toContain(`Imported ${name} (`);
  }

  await writeSteps("a third");
  await page.goto(`${lab.url}/datasets`, { waitUntil: "networkidle" });
  await page.getByLabel("The files").setInputFiles(file);
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("reference");
  expect(await answering("Import", "dismiss")).toContain("stays as reference@1");
  expect((await colleague("GET", "/imports")).items).toHaveLength(2);
  await answering("Import", "accept");
  await link("v1").waitFor();

  await page.goto(`${lab.url}/experiments/new?recipe=explore`, { waitUntil: "networkidle" });
  await page.getByLabel("The experiment as YAML").fill("recipe: explore\nname: reference");
  expect(await answering("Launch", "dismiss")).toContain("stays as reference@2");
  expect((await colleague("GET", "/experiments?recipe=explore")).items).toEqual([]);
});

test("a clone shows its pins, and a note that someone else has changed is kept", async () => {
  const { id } = await colleague("POST", "/experiments", {
    recipe: "fine-tune",
    dataset: "reference@1",
  });
  await colleague("POST", `/experiments/${id}/cancel`);
  await page.goto(`${lab.url}/experiments/new?clone=${id}`);
  await page.getByText("The dataset reference@1 has a newer version").waitFor();

  await page.goto(`${lab.url}/experiments/${id}`, { waitUntil: "networkidle" });
  await button("Add a note").click();
  const note = page.getByLabel("Note", { exact: true });
  await note.fill("Mine");
  await colleague("PUT", `/experiments/${id}/note`, { note: "Theirs" });
  await button("Save").click();
  await page.getByText("tests has written the note").waitFor();
  await shown("Theirs");
  expect(await note.inputValue()).toBe("Mine");
  expect((await colleague("GET", `/experiments/${id}`)).note).toBe("Theirs");
  await button("Replace their note").click();
  await button("Edit the note").waitFor();
  expect((await colleague("GET", `/experiments/${id}`)).note).toBe("Mine");
  expect(faults).toEqual([]);
});
