import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { z } from "zod";
import { isRoot } from "../../bin/folders.js";
import { descendantsOf, stillRunning } from "../testing/processes.ts";
import { type Account, openAccount } from "./account.ts";
import { packFor, repositoryFor } from "./packages.ts";

/** Otherwise the quickstart is stopped once it has played and trained, which shows every part. */
const TO_THE_END = Boolean(process.env.TANDEM_TEST_WHOLE_QUICKSTART);

const runSchema = z.object({
  status: z.string(),
  error: z.string().nullable(),
  metrics: z.record(z.string(), z.object({ value: z.number(), n: z.number() })).nullable(),
});
const stagesSchema = z.object({
  items: z.array(z.object({ title: z.string(), status: z.string() })),
});

async function followQuickstart(account: Account, page: string): Promise<void> {
  const token = await account.run("tandem", "token", "create", "test");
  async function get(path: string): Promise<unknown> {
    const url = page.replace("/experiments/", "/api/v1/experiments/") + path;
    return (await fetch(url, { headers: { Authorization: `Bearer ${token}` } })).json();
  }
  for (; ; await sleep(2_000)) {
    const { status, error, metrics } = runSchema.parse(await get(""));
    expect(["queued", "running", "succeeded"], error ?? "").toContain(status);
    if (status === "succeeded") {
      expect(metrics?.successRate?.n).toBe(60);
      expect(metrics?.successRate?.value).toBeGreaterThan(0.9);
      return;
    }
    const { items } = stagesSchema.parse(await get("/stages"));
    const done = items.filter((stage) => stage.status === "succeeded").map(({ title }) => title);
    if (!TO_THE_END && done.includes("Round 1: train the planner")) return;
  }
}

/** Runs `work` while `tandem start` does, and gives all that the command printed. */
async function withLab(account: Account, work: (link: string) => Promise<void>): Promise<string> {
  const lab = account.start("tandem", "start", "--port", "0");
  try {
    const [, link = ""] = await lab.printed(/(http\S+)\nPress Ctrl-C/);
    await work(link);
  } finally {
    const started = descendantsOf(lab.process.pid);
    lab.process.kill("SIGINT");
    await lab.ended;
    await expect.poll(() => stillRunning(started), { timeout: 60_000 }).toEqual([]);
  }
  const { stdout, stderr } = await lab.ended;
  return stdout + stderr;
}

test.for([
  { from: "a tarball", make: packFor, who: "root", node: 20 },
  { from: "a git URL", make: repositoryFor, who: "user", node: 24 },
] as const)(
  "installed from $from by $who on Node.js $node, it runs the quickstart",
  async ({ make, who, node }, { skip }) => {
    if (who === "root" && !isRoot) skip("It needs root.");
    skip(who === "root" && Boolean(process.env.CI), "CI has time for one whole install.");
    const account = await openAccount(who, node);
    expect(await account.run("node", "--version")).toMatch(`v${node}.`);
    expect((await account.run("id", "-u")) === "0").toBe(who === "root");
    await account.run("npm", "install", "--global", await make(account));

    const first = await withLab(account, (page) => followQuickstart(account, page));
    expect(first).toMatch(/Installing Tandem's packages.*Building the web app/s);
    expect(first).toContain(`Data and logs: ${account.home}`);
    expect(await readdir(join(account.cache, "versions"))).toHaveLength(1);

    const second = await withLab(account, async (joinLink) => {
      const html = await (await fetch(joinLink)).text();
      // Tailwind finds the classes by itself, and leaves out any folder that it takes for ignored.
      const sheets = [...html.matchAll(/href="(\/_next\/[^"]+\.css)/g)].map(async ([, path = ""]) =>
        (await fetch(new URL(path, joinLink))).text(),
      );
      expect((await Promise.all(sheets)).join()).toContain(".items-center");
    });
    expect(second).not.toMatch(/Installing|Building/);
  },
);
