import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { checkout } from "../../bin/folders.js";
import {
  type CommandOptions,
  type RunningCommand,
  startTandem,
  tandem,
  temporaryFolder,
} from "../testing/command.ts";
import { descendantsOf, processNamed, stillRunning } from "../testing/processes.ts";

const patiently = { timeout: 60_000, interval: 200 };
const POSTGRES = /postgres -D/;
const JOIN_LINK = /\/join\/\w+/;

let env: { TANDEM_HOME: string };
let lab: RunningCommand;
let url: string;
let token: string;

async function start(flags: string[], options: CommandOptions = {}): Promise<string> {
  lab = startTandem(["start", ...flags], { ...options, env: { ...env, ...options.env } });
  const [banner] = await lab.printed(/Tandem is running[\s\S]*Ctrl-C/);
  url = String(banner.match(/http:\/\/127[\d.:]+/));
  return banner;
}

async function statusOf(path: string): Promise<number | undefined> {
  const headers = { Authorization: `Bearer ${token}` };
  return (await fetch(`${url}/api/v1${path}`, { headers }).catch(() => undefined))?.status;
}

// The tests follow one home through its life, in order.
describe("tandem start", () => {
  let firstBanner: string;

  beforeAll(async () => {
    env = { TANDEM_HOME: await temporaryFolder() };
    token = (await tandem(["token", "create", "before any start"], { env })).stdout;
    firstBanner = await start(["--port", "0", "--no-quickstart"]);
  });
  afterAll(async () => {
    lab.process.kill("SIGINT");
    await lab.ended;
    await rm(env.TANDEM_HOME, { recursive: true });
  });

  test("says where the data is and how to join, and keeps its secrets private", async () => {
    expect(firstBanner).toContain(env.TANDEM_HOME);
    expect(firstBanner).toMatch(JOIN_LINK);
    expect(firstBanner).not.toContain("quickstart");
    for (const file of ["secrets/database-password", "secrets/session-key", "run/lab.json"]) {
      expect((await stat(join(env.TANDEM_HOME, file))).mode & 0o777).toBe(0o600);
    }
  });

  test("accepts a token that was made while it was not running", async () => {
    expect(token).toMatch(/^\w+\n$/);
    expect(await statusOf("/experiments")).toBe(200);
  });

  test("refuses a second start on the same home, and names the first", async () => {
    const { status, stderr } = await tandem(["start", "--port", "0"], { env });
    expect(status).toBe(1);
    expect(stderr).toContain(`already running at ${url}`);
  });

  test("refuses a busy port, and offers a free one", async () => {
    const { port } = new URL(url);
    const other = { TANDEM_HOME: join(env.TANDEM_HOME, "other") };
    const { status, stderr } = await tandem(["start", "--port", port], { env: other });
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`Port ${port} is already in use.*--port \\d+`));
  });

  test("starts the web app, the worker and PostgreSQL again when they die", async () => {
    const parts = [/next-server/, /worker\/src\/main/, POSTGRES];
    const before = descendantsOf(lab.process.pid);
    for (const part of parts) process.kill(processNamed(before, part).pid, "SIGKILL");
    await lab.printed(/PostgreSQL ended, and has been started again/);
    await expect.poll(() => statusOf("/health"), patiently).toBe(200);
    for (const part of parts) {
      const pid = (): number => processNamed(descendantsOf(lab.process.pid), part).pid;
      await expect.poll(pid, patiently).not.toBe(processNamed(before, part).pid);
    }
  });

  test("after being killed, starts on the same port and adopts the orphaned cluster", async () => {
    const before = descendantsOf(lab.process.pid);
    const orphan = processNamed(before, POSTGRES);
    lab.process.kill("SIGKILL");
    const others = before.filter(({ command }) => !command.includes("postgres"));
    await expect.poll(() => stillRunning(others), patiently).toEqual([]);

    const banner = await start(["--port", new URL(url).port, "--no-quickstart"]);
    expect(banner.match(JOIN_LINK)?.[0]).not.toBe(firstBanner.match(JOIN_LINK)?.[0]);
    expect(await statusOf("/experiments")).toBe(200);
    expect(stillRunning([orphan])).toHaveLength(1);

    const adopted = [orphan, ...descendantsOf(lab.process.pid)];
    lab.process.kill("SIGINT");
    expect((await lab.ended).status).toBe(0);
    await expect.poll(() => stillRunning(adopted)).toEqual([]);
  });

  test("launches the quickstart, and leaves no process when npm is hung up on", async () => {
    const banner = await start(["--port", "0"], {
      through: ["npm", "run", "-s", "tandem", "--"],
      cwd: checkout,
      env: { TANDEM_PUBLIC_URL: "https://lab.example.com/" },
    });
    const [, path = ""] = banner.match(/https:\/\/lab\.example\.com(\/experiments\/\S+)/) ?? [];
    expect(await statusOf(path)).toBe(200);

    const everything = () => descendantsOf(lab.process.pid);
    await expect.poll(() => stillRunning(everything()).join(), patiently).toMatch(/chrom/i);
    const started = everything();
    lab.process.kill("SIGHUP");
    await lab.ended;
    await expect.poll(() => stillRunning(started), patiently).toEqual([]);
  });

  test("does not launch the quickstart twice", async () => {
    expect(await start(["--port", "0"])).not.toContain("quickstart");
  });
});
