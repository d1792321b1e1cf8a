import { join } from "node:path";
import { readDocument } from "@tandem/datasets";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { listen } from "../../apps/web/src/server/testing/listen.ts";
import { startScriptedServer } from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { launchBrowser } from "../testing/browser.ts";
import { tandem } from "../testing/command.ts";
import { startTestLab } from "../testing/lab.ts";
import { exampleFolder, startDepot } from "../testing/own-site.ts";
import { violationsOn } from "../testing/pages.ts";
import { Person } from "../testing/person.ts";

const lab = await startTestLab();
afterAll(lab.stop);
const browser = await launchBrowser();

const admin = await Person.at(browser, { baseURL: lab.url });
const { page } = admin;
await admin.join(lab.joinUrl);

const writes = [];
const visits = [];
const wipe = "fetch('/wipe', { method: 'POST', body: '<b>everything</b>' })";
const shop = await listen(({ method, url }, response) => {
  (method === "GET" ? visits : writes).push(url);
  response
    .setHeader("content-type", "text/html")
    .end(`<button onclick="if (confirm('Really?')) ${wipe}">Delete account</button>`);
});
afterAll(shop.close);

test("the site form keeps a site's rules, and guards one that stops being disposable", async () => {
  await page.goto("/sites", { waitUntil: "networkidle" });
  await page.getByRole("checkbox").check();
  const lists = { "Forbidden controls": "Log out\nChange password", "Read-only URLs": "search" };
  await admin.submit({ Name: "shop", Origins: shop.url, ...lists }, "Add site");
  await admin.sees("must be a path");
  await admin.submit({ "Read-only URLs": "/search" }, "Add site");
  await admin.heading("shop").waitFor();
  const rules = {
    forbidden: { controls: ["Log out", "Change password"], urls: [] },
    readOnlyUrls: ["/search"],
  };
  expect(await admin.api("/sites/shop")).toMatchObject({ ...rules, approval: "none" });
  await page.getByText("Passwords and certificate").click();
  await admin.submit(
    { "Basic authentication": "qa", "Basic authentication: password": "pw" },
    "Save",
  );
  const removal = admin.field("Remove the basic authentication");
  await removal.waitFor({ state: "attached" });
  expect(await admin.api("/sites/shop")).toMatchObject({ secrets: ["basicAuth"] });
  await page.getByText("Passwords and certificate").click();
  await removal.check();
  // Another admin's change, which this page has not seen.
  rules.readOnlyUrls = [];
  await page.request.patch("/api/v1/sites/shop", { data: { readOnlyUrls: [] } });
  await page.getByRole("checkbox", { name: "Disposable" }).uncheck();
  await admin.button("Save").click();
  await expect
    .poll(() => admin.api("/sites/shop"))
    .toMatchObject({ ...rules, approval: "writes", secrets: [] });
});

test("a member names a task's site, approves one write and declines the next", async () => {
  const model = await startScriptedServer(() =>
    JSON.stringify(model.requests.slice(-1)).includes("Really?")
      ? '{"type": "key", "keys": "Enter"}'
      : '{"type": "click", "point": [40, 18]}',
  );
  onTestFinished(model.close);
  const endpoint = { name: "clicker", role: "planner", url: model.url, model: "m" };
  await admin.api("/endpoints", { ...endpoint, prompt: { dialect: "tandem", points: true } });
  const critic = await startScriptedServer(() => "Yes");
  onTestFinished(critic.close);
  await admin.api("/endpoints", { name: "yes", role: "critic", url: critic.url, model: "m" });
  await admin.api("/agents", { name: "clicker", planner: "clicker", critic: "yes" });
  await admin.api("/sites", { name: "twin", origins: [shop.url], disposable: true });

  await page.goto("/playground", { waitUntil: "networkidle" });
  await admin.submit({ Instruction: 'Click on the "Export" button.' }, "Run task");
  await admin.sees("several sites allow");
  await admin.field("Site").selectOption("shop");
  await admin.button("Run task").click();
  await admin.sees('OK to "Really?"');
  await admin.sees("1.00 out of 1");
  await admin.button("Approve").dblclick();
  await admin.sees("<b>everything</b>");
  expect(await violationsOn(page)).toEqual([]);
  await admin.button("Decline").click();
  await admin.sees("It stopped at a write");
  expect(await page.getByRole("list", { name: "Writes" }).innerText()).toMatch(
    /Approved\s+by Admin.*Really.*Declined\s+by Admin.*POST .*\/wipe/s,
  );
  expect([writes, admin.faults]).toEqual([[], []]);

  // The lab keeps no secret of a start URL, so running it again asks for that.
  const secrets = { key: "a b&c" };
  const url = `${shop.url}/?key=${encodeURIComponent(secrets.key)}`;
  const order = { agent: "clicker", site: "shop", instruction: "Go", maxSteps: 1, dryRun: true };
  const { id } = await admin.api("/tasks", { ...order, url, secrets });
  await page.goto(`/playground?again=${id}`, { waitUntil: "networkidle" });
  await admin.submit({ "Secret: key": "d e&f" }, "Run task");
  await expect.poll(() => visits, { timeout: 30_000 }).toContain("/?key=d%20e%26f");
});

test("a member's recording is saved, and its write is not sent again by the replay", async () => {
  const depot = await startDepot();
  onTestFinished(depot.stop);
  const env = { TANDEM_URL: lab.url, TANDEM_TOKEN: lab.token, TANDEM_HOME: lab.home };
  const script = ["--script", join(exampleFolder, "person.js")];
  const signInUrl = `${depot.origin}/sign-in`;
  await admin.api("/sites", { name: "depot", origins: [depot.origin], signInUrl });
  await admin.api("/suites", await readDocument(join(exampleFolder, "suite.yaml")));
  await tandem(["record", "--sign-in", "depot", ...script], { env });
  const once = ["--task", "reorder", "--episodes", "1"];
  const { stdout, stderr } = await tandem(["record", "depot", ...once, ...script], { env });
  expect(stderr).toMatch(/stopped at a write, which was not sent: POST .*\/orders/);
  expect(stdout).toMatch(/1 episodes?, 4 steps/);
});
