import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { nameDataset, openStore } from "@tandem/db";
import { afterAll, afterEach, expect, onTestFinished, test } from "vitest";
import { findRunningLab } from "../../apps/cli/src/lab/record.ts";
import { listen } from "../../apps/web/src/server/testing/listen.ts";
import { launchBrowser } from "../testing/browser.ts";
import { tandem } from "../testing/command.ts";
import { startTestLab } from "../testing/lab.ts";
import { Person } from "../testing/person.ts";

const lab = await startTestLab();
afterAll(lab.stop);
const site = await listen((_, response) => response.end());
afterAll(site.close);
const browser = await launchBrowser();
const admin = await Person.at(browser, { baseURL: lab.url });
const { page, button } = admin;
afterEach(() => expect(admin.faults.splice(0)).toEqual([]));
await admin.join(lab.joinUrl);

const endpoint = { role: "planner", url: site.url, model: "m" };

/** Each makes one thing called `typo`, and returns the page that has its buttons. */
const makers = {
  async suite() {
    await admin.api("/sites", { name: "shop", origins: [site.url] });
    const task = { name: "buy", start: "/", instruction: "Buy", check: { textVisible: "Bought" } };
    await admin.api("/suites", { name: "typo", site: "shop", tasks: [task] });
    return "/suites/typo";
  },
  async endpoint() {
    await admin.api("/endpoints", { name: "typo", ...endpoint });
    return "/endpoints/typo";
  },
  async model() {
    const base = "Qwen/Qwen2.5-VL-3B-Instruct";
    await admin.api("/models", { name: "typo", role: "grounder", base, screenshot: "none" });
    return "/models";
  },
  async agent() {
    await admin.api("/endpoints", { name: "served", ...endpoint });
    await admin.api("/agents", { name: "typo", planner: "served" });
    return "/agents/typo";
  },
  async submission() {
    const step = { episode: "a", index: 0, action: { type: "back" } };
    const path = join(lab.home, "back.jsonl");
    const screen = { width: 320, height: 200 };
    await writeFile(path, JSON.stringify({ ...step, instruction: "Go back", screen }));
    await tandem(["import", path, "--name", "back"], { env: { TANDEM_HOME: lab.home } });
    const submission = { name: "typo", dataset: "back", predictions: [step] };
    const { id } = await admin.api("/submissions", submission);
    await page.request.get(`/api/v1/experiments/${id}/events`, { timeout: 120_000 });
    return `/results/${(await admin.api(`/submissions/${id}`)).result.id}`;
  },
};

test.each(Object.keys(makers))(
  "the %s is renamed, archived and deleted on its page",
  async (kind) => {
    const press = (verb) => page.getByRole("button", { name: new RegExp(`^${verb}(:|$)`) }).click();
    const listed = async (query = "") =>
      (await admin.api(`/${kind}s${query}`)).items.map(({ name }) => name);
    await page.goto(await makers[kind](), { waitUntil: "networkidle" });

    await press("Rename");
    await admin.submit({ "New name": "mended" }, `Rename the ${kind}`);
    await admin.sees("mended");
    await expect.poll(listed).toContain("mended");
    await page.waitForLoadState("networkidle");

    await press("Archive");
    await button(`Archive the ${kind}`).click();
    await expect.poll(() => listed("?archived=true"), { timeout: 10_000 }).toEqual(["mended"]);
    if (kind === "model") await admin.link("Show archived").click();
    await page.getByRole("button", { name: /^Restore/ }).waitFor();

    await press("Delete");
    await admin.sees("Nothing depends on it");
    await button(`Delete the ${kind}`).click();
    await expect.poll(() => listed("?archived=true"), { timeout: 10_000 }).toEqual([]);
    expect(await listed()).not.toContain("mended");
  },
);

test("a dataset that 0.1.0 named .. has a page", async () => {
  const store = openStore({ ...(await findRunningLab(lab.home)), home: lab.home });
  onTestFinished(() => store.close());
  await nameDataset(store.db, (await admin.api("/datasets/back")).id, "..", new Date());
  await page.goto("/datasets");
  await admin.link("..").click();
  await admin.sees("1 step in 1 episode");
});

test("members and tokens are searched and sorted", async () => {
  for (const name of ["zebra", "ant"]) await admin.api("/tokens", { name });
  await page.goto("/tokens");
  await admin.link("Sort by Name").click();
  await expect.poll(() => admin.table("API tokens").innerText()).toMatch(/ant.*tests.*zebra/s);
  await page.goto("/members?search=nobody");
  await admin.sees("Nothing matches");
});
