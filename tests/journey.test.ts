import { chromium, type Locator } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { startTestLab } from "./lab.ts";

const RUN_MS = 6 * 60_000;
const account = { Name: "Newcomer", Email: "newcomer@example.com", Password: "a long password" };

test("a newcomer joins, trains an agent, inspects it and finds it ranked", {
  timeout: RUN_MS + 180_000,
}, async () => {
  const lab = await startTestLab();
  onTestFinished(() => lab.stop());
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
  const heading = (name: string | RegExp): Locator => page.getByRole("heading", { name });
  const field = (name: string): Locator => page.getByLabel(name, { exact: true });
  async function submit(values: Record<string, string>, name: string): Promise<void> {
    for (const [label, value] of Object.entries(values)) await field(label).fill(value);
    await button(name).click();
  }

  // The link creates one account.
  await page.goto(lab.joinUrl);
  await submit(account, "Create account");
  await page.getByText("No experiments yet").waitFor();
  await button("Sign out").click();
  await heading("Sign in").waitFor();
  await page.goto(lab.joinUrl);
  await heading("This link no longer works").waitFor();

  // Signing in works under the host's other name too, and leads to the page asked for.
  const address = new URL("/leaderboard", lab.url);
  address.hostname = address.hostname === "localhost" ? "127.0.0.1" : "localhost";
  await page.goto(address.href);
  await submit({ Email: account.Email, Password: "not the password" }, "Sign in");
  await page.getByText("the password is wrong").waitFor();
  await submit({ Password: account.Password }, "Sign in");
  await page.getByText("Nothing is ranked yet").waitFor();
  await link("New experiment").click();
  await heading("New experiment").waitFor();
  expect(new URL(page.url()).host).toBe(address.host);

  // A wrong setting is refused beside its field.
  const settings = {
    Name: "first",
    Rounds: "0",
    "Steps per task": "20",
    "Training steps": "20",
    "Grounder steps": "20",
  };
  await submit(settings, "Launch");
  await field("Rounds").and(page.locator("[aria-invalid=true]")).waitFor();
  expect(await field("The experiment as YAML").inputValue()).toContain("stepsPerTask: 20");
  await submit({ Rounds: "1" }, "Launch");

  // The run's page follows it to its end without a reload.
  await page.getByRole("progressbar").waitFor();
  const status = page.getByText(/^(Succeeded|Failed)$/);
  await status.waitFor({ timeout: RUN_MS });
  const answer = await page.request.get(page.url().replace("/experiments", "/api/v1/experiments"));
  const experiment = await answer.json();
  expect(experiment).toMatchObject({ status: "succeeded", error: null });
  const rate = `${(experiment.metrics.successRate.value * 100).toFixed(1)}%`;
  await page.getByRole("definition").getByText(rate, { exact: true }).waitFor();
  await page.getByRole("figure").first().waitFor();

  // An episode shows its action on its screenshot, and the arrow keys step through it.
  await link("click-button").click();
  const screenshot = page.waitForResponse(/\/screenshots\//);
  await page.getByRole("table", { name: "Episodes" }).getByRole("link").last().click();
  await heading(/^Step 1 of/).waitFor();
  expect((await screenshot).headers()["content-type"]).toMatch(/^image\//);
  expect(await page.locator("[data-mark=point]").count()).toBe(1);
  await page.keyboard.press("ArrowRight");
  await heading(/^(Step 2 of|Final screen)/).waitFor();
  await page.reload();
  await heading(/^(Step 2 of|Final screen)/).waitFor();

  // The agent stands on the leaderboard beside its untrained start, and its models download.
  await link("Leaderboard").click();
  await link("first-untrained").waitFor();
  const entry = await page
    .getByRole("row")
    .filter({ has: link("first") })
    .innerText();
  expect(entry).toContain(rate);
  expect(entry).toContain("trained on these");
  await link("first").click();
  const download = page.waitForEvent("download");
  await link("Download ONNX").first().click();
  expect((await download).suggestedFilename()).toMatch(/^planner-\w+\.onnx$/);

  // Next sees a malformed path before our routes do, so only a real server can show this.
  expect((await fetch(`${lab.url}/api/v1/agents/%E0`)).status).toBe(400);
  expect(faults).toEqual([]);
});
