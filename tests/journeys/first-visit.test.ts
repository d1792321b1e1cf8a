import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, afterEach, expect, onTestFinished, test } from "vitest";
import { findRunningLab } from "../../apps/cli/src/lab/record.ts";
import { apt, ensureProgram } from "../../apps/cli/src/programs/install.ts";
import { probe } from "../../apps/cli/src/system/processes.ts";
import { listen } from "../../apps/web/src/server/testing/listen.ts";
import { launchBrowser } from "../testing/browser.ts";
import { tandem } from "../testing/command.ts";
import { startTestLab } from "../testing/lab.ts";
import { addressOf, pageTemplates, violationsOn } from "../testing/pages.ts";
import { Person } from "../testing/person.ts";
import { startProxy } from "../testing/proxy.ts";

// One lab, behind a reverse proxy. Each test goes on from where the one before it stopped.

const RUN_MS = 6 * 60_000;
/** A name that would show, and throw, if a page took it for HTML. */
const MARKUP = '<img src="x" onerror="throw 1">';
const adminAccount = { Name: "Admin", Email: "admin@example.com", Password: "a long password" };
const memberAccount = { Name: MARKUP, Email: "member@example.com", Password: "another password" };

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

const proxy = await startProxy(() => directUrl);
afterAll(proxy.close);
const lab = await startTestLab({
  TANDEM_PUBLIC_URL: proxy.url,
  TANDEM_TRUSTED_PROXIES: "loopback",
  TANDEM_SIGN_IN_LIMIT: "2",
});
afterAll(lab.stop);
const directUrl = (await findRunningLab(lab.home)).url;
const browser = await launchBrowser();

const baseURL = proxy.url;
const admin = await Person.at(browser, { baseURL });
const member = await Person.at(browser, { baseURL });
const stranger = await Person.at(browser, { baseURL, viewport: { width: 360, height: 740 } });
afterEach(() => {
  expect([admin, member, stranger].flatMap(({ faults }) => faults.splice(0))).toEqual([]);
});

const lastSegment = (address) => address.replace(/.*\//, "");
/** What the journeys have made, by the segment that it follows in a page's address. */
const examples = { agents: "first", datasets: "toolbar", reference: "tokens" };
let memberToken;

async function finishRun() {
  const { page } = member;
  await page.getByText(/^(Succeeded|Failed)$/).waitFor({ timeout: RUN_MS });
  const experiment = await member.api(`/experiments/${lastSegment(page.url())}`);
  expect(experiment).toMatchObject({ status: "succeeded", error: null, submittedBy: MARKUP });
  return experiment;
}

test("the first link makes one admin, who invites a member", async () => {
  const { page } = admin;
  await page.goto(lab.joinUrl);
  await admin.submit(adminAccount, "Create account");
  await admin.sees("Nothing is running");
  const cookie = (await page.context().cookies())
    .map((each) => `${each.name}=${each.value}`)
    .join("; ");
  const statusOfCopy = async () =>
    (await fetch(`${baseURL}/api/v1/me`, { headers: { cookie } })).status;
  expect(await statusOfCopy()).toBe(200);
  await admin.button("Sign out").click();
  await admin.heading("Sign in").waitFor();
  expect(await statusOfCopy()).toBe(401);
  await page.goto(lab.joinUrl);
  await admin.heading("This link no longer works").waitFor();

  // Signing in leads to the page asked for.
  await page.goto("/members");
  await admin.submit({ Email: adminAccount.Email, Password: "not the password" }, "Sign in");
  await admin.sees("the password is wrong");
  await admin.submit({ Password: adminAccount.Password }, "Sign in");
  await admin.table("Members").waitFor();
  await page.waitForLoadState("networkidle");
  expect(await page.getByRole("navigation").first().innerText()).toMatch(
    /Start\s+Home.*Results\s+Experiments.*Lab\s+Workers/s,
  );
  await admin.submit({ "Whom it is for": MARKUP }, "Create invitation");
  await member.page.goto(await admin.secret());
  await member.sees("Your role in this lab will be member");
  await member.submit(memberAccount, "Create account");
  await member.sees("Nothing is running");
  expect(new URL(member.page.url()).origin).toBe(proxy.url);
  expect(await member.link("Members").count()).toBe(0);
});

test("the member trains an agent, and finds it ranked", { timeout: 2 * RUN_MS }, async () => {
  const { page, link, field, heading } = member;
  await link("New experiment").first().click();
  await heading("New experiment").waitFor();

  // A wrong setting is refused beside its field.
  const settings = {
    Name: "first",
    Rounds: "0",
    "Steps per task": "20",
    "Training steps": "20",
    "Grounder steps": "20",
  };
  await page.getByText("More settings").click();
  await member.submit(settings, "Launch");
  await field("Rounds").and(page.locator("[aria-invalid=true]")).waitFor();
  await member.sees("must be at least 1.");
  expect(await field("The experiment as YAML").inputValue()).toContain("stepsPerTask: 20");
  await member.submit({ Rounds: "1" }, "Launch");

  // The run's page follows it to its end without a reload.
  await page.getByRole("progressbar").first().waitFor();
  const experiment = await finishRun();
  examples.experiments = experiment.id;
  const rate = `${(experiment.metrics.successRate.value * 100).toFixed(1)}%`;
  await page.getByRole("definition").getByText(rate, { exact: true }).waitFor();
  await member.sees("Gain over the untrained start");
  await page.getByRole("figure").getByText("It should fall").waitFor();
  // What the agent achieved comes before how its training went.
  expect(await page.getByRole("figure").first().innerText()).not.toContain("It should fall");

  // An episode shows its action on its screenshot, and the arrow keys step through it.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await link("click-button").click();
  const screenshot = page.waitForResponse(/\/screenshots\//);
  await member.table("Episodes").getByRole("link").last().click();
  await heading(/^Step 1 of/).waitFor();
  examples.episodes = lastSegment(new URL(page.url()).pathname);
  expect((await screenshot).headers()["content-type"]).toMatch(/^image\//);
  await page.locator("[data-mark=point]").waitFor({ state: "attached" });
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
});

test("the member launches a second run, and compares the two", { timeout: RUN_MS }, async () => {
  const { link, field } = member;
  await link("Experiments").first().click();
  await link("New experiment").click();
  const yaml = `name: '${MARKUP}'\nrecipe: evaluate\nagent: first-untrained`;
  await member.submit({ "The experiment as YAML": yaml }, "Launch");
  await member.heading(MARKUP).waitFor();
  const second = await finishRun();

  await link("Experiments").first().click();
  await field(`Select ${MARKUP}`).check();
  await field("Select first").check();
  await link("Compare").click();
  await member.table("Settings that differ").waitFor();
  await member.sees("Paired difference in success rate");
  const first = await member.api(`/experiments/${examples.experiments}`);
  const points = 100 * (first.metrics.successRate.value - second.metrics.successRate.value);
  await member.sees(Math.abs(points).toFixed(1));
  examples.compared = `${second.id},${first.id}`;
  examples.beside = (await member.api(`/experiments/${second.id}/episodes`)).items[0].id;
});

test("the member uploads a dataset and predictions for it", async () => {
  const { page, link, field, button } = member;
  await link("Datasets").click();
  await field("The files").setInputFiles(linesFile("toolbar.jsonl", steps));
  await button("Import").click();
  await member.table("Datasets").getByRole("link", { name: "toolbar" }).click();
  await link("Steps").click();
  await button("Next step").click();
  await member.sees("click at 160, 35");
  expect(await page.locator("[data-mark=box]").getAttribute("x")).toBe("120");

  // Always clicking Save is right once in two steps.
  const action = { type: "click", point: [50, 30] };
  const predictions = steps.map(({ episode, index }) => ({ episode, index, action }));
  await link("Submit predictions").click();
  await field("Predictions").setInputFiles(linesFile("predictions.jsonl", predictions));
  await member.submit({ Name: "always-save" }, "Submit");
  await link("Its leaderboard").click();
  const row = page.getByRole("row").filter({ hasText: "always-save" }).first();
  expect(await row.innerText()).toMatch(/^\s*1\s+always-save.*50\.0%/s);
});

test("a client runs the guide's programs, and sees its predictions ranked", async () => {
  await member.link("API tokens").click();
  await member.submit({ "Name of a new token": MARKUP }, "Create token");
  const exports = [...(await member.secret()).matchAll(/export (\w+)=(\S+)/g)];
  const variables = Object.fromEntries(exports.map(([, name, value]) => [name, value]));
  expect(variables.TANDEM_URL).toBe(proxy.url);
  memberToken = variables.TANDEM_TOKEN;

  for (const name of ["curl", "python3"]) {
    const find = () => probe(["sh", "-c", `command -v ${name}`]);
    await ensureProgram({ name, find, installers: [apt(name)], advice: async () => "Install it." });
  }
  const manual = await readFile(new URL("../../docs/reference/api.md", import.meta.url), "utf8");
  const [, guide] = manual.split("## Example clients");
  async function run(language, file, [program, ...parameters]) {
    const path = join(lab.home, file);
    await writeFile(path, guide.split(`\`\`\`${language}\n`)[1].split("```")[0]);
    const env = { ...process.env, ...variables, no_proxy: "127.0.0.1" };
    return (await promisify(execFile)(program, [...parameters, path], { env })).stdout;
  }
  expect(await run("sh", "import.sh", ["sh"])).toContain('"status":"succeeded"');
  const tsx = [process.execPath, "--import", "tsx"];
  expect(await run("ts", "submit.mts", tsx)).toMatch(/^succeeded .*0\.5/);
  expect(await run("python", "submit.py", ["python3"])).toBe("1 by-name 1\n2 first-element 0.5\n");

  const [{ id }] = (await member.api("/submissions")).items;
  const { result } = await member.api(`/submissions/${id}`);
  Object.assign(examples, { submissions: id, results: result.id, leaderboard: result.boardKey });
  await member.page.goto(`/leaderboard/${result.boardKey}`);
  expect(await member.page.getByRole("table").first().innerText()).toMatch(
    /1\s+by-name.*100\.0%.*2\s+≈.*first-element.*50\.0%/s,
  );
});

const goBack = ["a", "b"].map((episode) => ({ episode, index: 0, action: { type: "back" } }));
const OPEN_PAGES = ["/sign-in", "/join/[secret]", "/reset/[secret]", "/shared/[secret]"];

/** Gives the pages that no journey has passed something to show. */
async function makeOtherExamples() {
  const site = await listen((_, response) =>
    response.setHeader("content-type", "text/html").end("<title>Shop</title><button>Buy</button>"),
  );
  onTestFinished(site.close);
  await admin.api("/sites", { name: "shop", origins: [site.url] });
  const buy = { instruction: MARKUP, check: { textVisible: "Bought" } };
  await admin.api("/suites", {
    name: "shop",
    site: "shop",
    tasks: [{ name: "buy", start: "/", ...buy }],
  });
  const task = await admin.api("/tasks", { agent: "first", url: site.url, maxSteps: 1, ...buy });
  await admin.api("/endpoints", { name: "served", role: "planner", url: site.url, model: MARKUP });
  await admin.api("/rules", { kind: "note", text: MARKUP });
  const recovery = await tandem(["recover", adminAccount.Email], {
    env: { TANDEM_HOME: lab.home },
  });
  expect(recovery.stdout).toContain(`${proxy.url}/reset/`);
  await admin.page.request.get(`/api/v1/tasks/${task.id}/events`, { timeout: RUN_MS });
  Object.assign(examples, {
    sites: "shop",
    teach: "shop",
    endpoints: "served",
    suites: "shop",
    playground: task.id,
    join: lastSegment((await admin.api("/invitations", { note: MARKUP })).url),
    reset: lastSegment(recovery.stdout.trim()),
  });
}

test("a stranger opens a shared board on a phone, and can reach nothing else", async () => {
  await member.api("/submissions", { name: MARKUP, dataset: "buttons", predictions: goBack });
  await makeOtherExamples();
  await admin.page.goto(`/leaderboard/${examples.leaderboard}`, { waitUntil: "networkidle" });
  await admin.button("Create link").click();
  const address = await admin.field("Shared link").inputValue();
  examples.shared = lastSegment(address);

  const { page } = stranger;
  await page.goto(address);
  await stranger.sees("by-name");
  await stranger.sees(MARKUP);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  const download = page.waitForEvent("download");
  await stranger.link("CSV").click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("by-name");

  // Every link stays on the board, and every other page sends them to sign in with nothing to read.
  for (const link of await page.getByRole("link").all()) {
    const target = new URL(await link.getAttribute("href"), address);
    expect(target.pathname).toContain(`/shared/${examples.shared}`);
  }
  for (const template of pageTemplates.filter((each) => !OPEN_PAGES.includes(each))) {
    const answer = await page.request.get(addressOf(template, examples), { maxRedirects: 0 });
    expect.soft(answer.headers().location, template).toMatch(/^\/sign-in/);
    expect.soft(await answer.text(), template).not.toMatch(/by-name|first-untrained|onerror/);
  }
  const asToken = { headers: { authorization: `Bearer ${examples.shared}` } };
  expect((await page.request.get("/api/v1/leaderboards", asToken)).status()).toBe(401);
});

test.each(pageTemplates)(
  "%s passes axe in both themes, shows text as text, and fits a phone",
  async (template) => {
    const { page } = OPEN_PAGES.includes(template) ? stranger : admin;
    const query = template === "/compare" ? `?runs=${examples.compared}` : "";
    const response = await page.goto(addressOf(template, examples) + query);
    expect(response.status()).toBe(200);
    expect(await page.locator("img[src=x]").count()).toBe(0);
    expect(await violationsOn(page)).toEqual([]);

    const usual = page.viewportSize();
    onTestFinished(() => page.setViewportSize(usual));
    await page.setViewportSize({ width: 360, height: 740 });
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    await expect.poll(width, { timeout: 10_000 }).toBe(360);
  },
);

test("a wrong address is not found, on a page that passes axe", async () => {
  const { page } = admin;
  for (const template of pageTemplates.filter((each) => each.includes("["))) {
    for (const wrong of ["%00", randomUUID()]) {
      const { href } = new URL(template.replace(/\[\w+\]/g, wrong), baseURL);
      // A spent link has a page that says what to do.
      const status = /^\/(join|reset)/.test(template) ? 200 : 404;
      expect.soft((await page.request.get(href)).status(), href).toBe(status);
    }
  }
  // Next sees a malformed path before our routes do, so only a real server can show this.
  expect((await page.request.get("/api/v1/agents/%E0")).status()).toBe(400);
  await page.goto("/nowhere");
  expect(await violationsOn(page)).toEqual([]);
});

test("users' text stays text in the headers of redirects and downloads", async () => {
  const name = '"; filename="名前.exe';
  const answerTo = async ({ page }, address) => {
    const answer = await page.request.get(address, { maxRedirects: 0 });
    expect(answer.headers(), address).not.toHaveProperty("x-added");
    return answer;
  };
  const locationOf = async (...visit) => (await answerTo(...visit)).headers().location;

  for (const text of [name, "a\r\nX-Added: 1", "a\n"]) {
    const escaped = encodeURIComponent(text);
    const signIn = new URL(await locationOf(stranger, `/agents/${escaped}?q=${escaped}`), baseURL);
    const next = new URL(signIn.searchParams.get("next"), baseURL);
    expect([signIn.pathname, next.origin]).toEqual(["/sign-in", baseURL]);
    expect([decodeURIComponent(next.pathname), next.searchParams.get("q")]).toEqual([
      `/agents/${text}`,
      text,
    ]);
    expect(await locationOf(admin, signIn.href)).toBe(signIn.searchParams.get("next"));
    expect(await locationOf(admin, `/sign-in?next=/agents/${escaped}`)).toBe("/");
    expect(await locationOf(admin, `/agents/${escaped}/`)).toBe(`/agents/${escaped}`);
  }

  // A download is named by the lab, whatever its agent or its entrants are called.
  await admin.api("/agents", { name, planner: "first" });
  await admin.page.goto(`/agents/${encodeURIComponent(name)}`);
  await admin.heading(name).waitFor();
  const { id } = await admin.api("/submissions", { name, dataset: "buttons", predictions: goBack });
  await admin.page.request.get(`/api/v1/experiments/${id}/events`, { timeout: RUN_MS });
  const { boardKey } = (await admin.api(`/submissions/${id}`)).result;
  for (const address of [
    await admin.link("Download ONNX").first().getAttribute("href"),
    `/api/v1/leaderboards/${boardKey}/csv`,
  ]) {
    const { "content-disposition": disposition } = (await answerTo(admin, address)).headers();
    expect(disposition).toMatch(/^attachment; filename="[\w-]+\.(onnx|csv)"$/);
  }
});

test("the member mends mistakes, and is told what depends on them", async () => {
  const { page, link, button, field } = member;
  const open = (address) => page.goto(address, { waitUntil: "networkidle" });
  await open("/datasets/toolbar/steps");
  await button("Rename").click();
  await page.getByRole("dialog").getByRole("link", { name: "always-save" }).waitFor();
  expect(await violationsOn(page)).toEqual([]);
  await member.submit({ "New name": "50% off" }, "Rename the dataset");
  await page.waitForURL("/datasets/50%25%20off/steps");
  await expect.poll(() => page.title()).toContain("50% off");
  await button("Delete").click();
  await member.sees("It cannot be deleted");
  expect(await button("Delete the dataset").isDisabled()).toBe(true);
  await button("Keep it").click();
  await button("Archive").click();
  await button("Archive the dataset").click();
  await button("Restore").waitFor();
  await link("Datasets").first().click();
  await link("Show archived").click();
  await link("50% off").waitFor();

  // A bulk change says what it left undone, and a search what it leaves out.
  const busy = await member.api("/experiments", { name: "busy", recipe: "explore" });
  await open("/experiments");
  await field("Select busy").check();
  await field("Select always-save").check();
  await button("Archive").click();
  await member.sees(/Archived 1 of 2.*busy is/s);
  await member.api(`/experiments/${busy.id}/cancel`, {});
  await open("/experiments?search=always");
  await link("Show archived").click();

  // Back does not bring a deleted run back.
  await link("always-save").click();
  await link("Log").click();
  await page.waitForURL(/log$/);
  await button("Delete").click();
  await button("Delete the run").click();
  await member.heading("Experiments").waitFor();
  await page.goBack();
  await member.heading("Not found").waitFor();

  await open("/datasets/toolbar");
  await button("Delete").click();
  await member.sees("Nothing depends on it");
  await button("Delete the dataset").click();
  await page.waitForURL("/datasets");
  expect((await page.request.get("/api/v1/datasets/toolbar")).status()).toBe(404);

  await admin.api("/sites", { name: "50% off", origins: ["http://127.0.0.1:9"] });
  await open("/sites/50%25%20off");
  await member.heading("50% off").waitFor();
  await admin.page.request.delete("/api/v1/sites/shop");
  await open("/suites/shop");
  await member.sees('Its site "shop" has been deleted');
});

test("guesses at a password are limited by the address that the proxy saw", async () => {
  const guess = (claimed) =>
    fetch(`${proxy.url}/api/auth/sign-in`, {
      method: "POST",
      headers: { "x-forwarded-for": claimed, "x-tandem-client": randomUUID() },
      body: JSON.stringify({ email: memberAccount.Email, password: "a guess" }),
    });
  const statuses = [];
  for (const client of ["192.0.2.1", "192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2"]) {
    statuses.push((await guess(client)).status);
  }
  expect(statuses).toEqual([401, 401, 429, 401]);
});

test("a revoked link and a removed member are out at once", async () => {
  await admin.page.goto(`/leaderboard/${examples.leaderboard}`, { waitUntil: "networkidle" });
  await admin.page.getByRole("button", { name: /^Revoke/ }).click();
  await admin.field("Shared link").waitFor({ state: "detached" });
  expect((await stranger.page.goto(`/shared/${examples.shared}`)).status()).toBe(404);

  await admin.link("Members").click();
  await admin.button(`Remove: ${MARKUP}`).click();
  await admin.page.getByText(memberAccount.Email).waitFor({ state: "detached" });
  await member.page.reload();
  await member.heading("Sign in").waitFor();
  const headers = { authorization: `Bearer ${memberToken}` };
  expect((await fetch(`${proxy.url}/api/v1/me`, { headers })).status).toBe(401);
});

test("the link from the command line lets a locked-out admin back in, past the proxy", async () => {
  // Next would take someone who came by 127.0.0.1 for a visitor of localhost.
  await stranger.page.goto(`${directUrl}/reset/${examples.reset}`);
  await stranger.submit({ "New password": "a third password" }, "Set password");
  await stranger.heading("Home").waitFor();
  expect(stranger.page.url()).toBe(`${directUrl}/`);
});
