import { range } from "@tandem/core/common";
import { findReview, listStoredRules, openStore } from "@tandem/db";
import { createTestStore } from "@tandem/db/testing";
import { chromium, type Locator } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { raiseCases } from "../apps/web/src/server/testing/raise-cases.ts";
import { startTestLab } from "./lab.ts";

const account = { Name: "Member", Email: "member@example.com", Password: "a long password" };

test("a member writes a rule, and settles each case with one key", {
  timeout: 300_000,
}, async () => {
  const database = await createTestStore();
  onTestFinished(() => database.close());
  const lab = await startTestLab({ DATABASE_URL: database.databaseUrl });
  onTestFinished(() => lab.stop());
  const store = openStore({ databaseUrl: database.databaseUrl, home: lab.home });
  onTestFinished(() => store.close());
  const browser = await chromium.launch({
    executablePath: process.env.TANDEM_CHROMIUM,
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
  onTestFinished(() => browser.close());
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
