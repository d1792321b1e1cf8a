import { chromium, type Locator } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { startTestLab } from "./lab.ts";

const RUN_MS = 6 * 60_000;
const account = { Name: "Newcomer", Email: "newcomer@example.com", Password: "a long password" };

const steps = ["Save", "Open"].map((text, index) => {
  const box = [20 + 100 * index, 20, 100 + 100 * index, 50];
  return {
    episode: "toolbar",
    index,
    instruction: "Save the file, then open another",
    screen: { width: 320, height: 200, elements: [{ id: text, role: "button", text, box }] },
    action: { type: "click", point: [60 + 100 * index, 35] },
    target: { boxes: [box] },
  };
});

function linesFile(
  name: string,
  rows: object[],
): { name: string; mimeType: string; buffer: Buffer } {
  const text = rows.map((row) => JSON.stringify(row)).join("\n");
  return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
}

test("a newcomer joins, trains an agent, imports a dataset and finds both ranked", {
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
  await page.getByText("must be at least 1.").waitFor();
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

  // An uploaded dataset shows its steps, with their reference boxes.
  await link("Datasets").click();
  await field("The files").setInputFiles(linesFile("toolbar.jsonl", steps));
  await button("Import").click();
  await page
    .getByRole("table", { name: "Datasets" })
    .getByRole("link", { name: "toolbar" })
    .click();
  await link("Steps").click();
  await button("Next step").click();
  await page.getByText("click at 160, 35").waitFor();
  expect(await page.locator("[data-mark=box]").getAttribute("x")).toBe("120");

  // Predictions for it are scored and ranked: always clicking Save is right once in two steps.
  const action = { type: "click", point: [50, 30] };
  const predictions = steps.map(({ episode, index }) => ({ episode, index, action }));
  await link("Submit predictions").click();
  await field("Predictions").setInputFiles(linesFile("predictions.jsonl", predictions));
  await submit({ Name: "always-save" }, "Submit");
  await link("Its leaderboard").click();
  const board = page.getByRole("table", { name: "toolbar, all steps" });
  expect(await board.innerText()).toMatch(/1\s+always-save\s+submitted\s+50\.0%/);

  // Next sees a malformed path before our routes do, so only a real server can show this.
  expect((await fetch(`${lab.url}/api/v1/agents/%E0`)).status).toBe(400);
  expect(faults).toEqual([]);
});
