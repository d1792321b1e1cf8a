import { execFile } from "node:child_process";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { checkout } from "../../bin/folders.js";
import { startTandem, tandem, temporaryFolder } from "../testing/command.ts";
import { descendantsOf, processNamed, stillRunning } from "../testing/processes.ts";

const SMALL = `
name: small
recipe: explore
rounds: 1
stepsPerTask: 20
trainingSteps: 20
finalSteps: 20
grounderSteps: 20
`;

let folder: string;
let env: { TANDEM_HOME: string };

async function file(name: string, text: string): Promise<string> {
  await writeFile(join(folder, name), text);
  return join(folder, name);
}

beforeAll(async () => {
  folder = await temporaryFolder();
  env = { TANDEM_HOME: join(folder, "home") };
});
afterAll(() => rm(folder, { recursive: true }));

test("a misspelt setting is refused without a lab, by a path from npm's caller", async () => {
  await file("a typo.yaml", "recipe: explore\nronuds: 2\n");
  const { status, stdout, stderr } = await tandem(["run", "a typo.yaml", "--json"], {
    through: ["npm", "--prefix", checkout, "run", "-s", "tandem", "--"],
    cwd: folder,
    env,
  });
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^a typo.yaml:2: ronuds: .*rounds/);
  expect(await readdir(folder)).not.toContain("home");
});

test("it starts the lab, outlives a dead web app, and stops the lab again", async () => {
  const command = startTandem(["run", await file("small.yaml", SMALL), "--json"], { env });
  await command.printed(/\d+%/);
  const started = descendantsOf(command.process.pid);
  process.kill(processNamed(started, /next-server/).pid, "SIGKILL");

  const { status, stdout, stderr } = await command.ended;
  expect(status, stderr).toBe(0);
  expect(stderr).toContain("Trying again");
  expect(JSON.parse(stdout)).toEqual({
    id: expect.any(String),
    name: "small",
    status: "succeeded",
    agent: "small",
    metrics: expect.objectContaining({ successRate: expect.objectContaining({ n: 60 }) }),
  });
  await expect.poll(() => stillRunning(started)).toEqual([]);
}, 300_000);

describe("with a running lab", () => {
  let lab: ReturnType<typeof startTandem>;
  let remote: { TANDEM_URL: string; TANDEM_TOKEN: string };

  beforeAll(async () => {
    lab = startTandem(["start", "--port", "0", "--no-quickstart"], { env });
    const [url] = await lab.printed(/http:\S+(?=\n)/);
    const { stdout } = await tandem(["token", "create", "remote"], { env });
    remote = { TANDEM_URL: url, TANDEM_TOKEN: stdout };
  });
  afterAll(async () => {
    lab.process.kill("SIGTERM");
    await lab.ended;
  });

  test("it prints each metric with its interval", async () => {
    const path = await file("check.json", '{"recipe":"evaluate","agent":"small","seeds":[900000]}');
    const { status, stdout, stderr } = await tandem(["run", path], { env: remote });
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(
      /successRate +[\d.]+% +\(95% interval [\d.]+% to [\d.]+%, over 12 tasks; n = 12 episodes\)/,
    );
  });

  test("a dataset is exported, and a trainer's plugin gets rewards for it", async () => {
    const rowsOf = async (name: string, ...flags: string[]) => {
      const { stdout, stderr } = await tandem(["export", "small", name, "--json", ...flags], {
        env: remote,
        cwd: folder,
      });
      expect(stdout, stderr).toContain(name);
      const text = await readFile(JSON.parse(stdout).file, "utf8");
      return text
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    };
    const [steps, answered, asked] = await Promise.all([
      rowsOf("steps"),
      rowsOf("swift", "--format", "ms-swift"),
      rowsOf("trl", "--format", "trl", "--grpo"),
    ]);
    const inspected = await tandem(["inspect", join(folder, "steps"), "--json"]);
    expect(JSON.parse(inspected.stdout)).toMatchObject({ format: "tandem", steps: steps.length });
    expect(answered[0].messages[1].content).toMatch(/^<image>Task:/);
    expect(asked[0].prompt[1].content[0]).toEqual({ type: "image" });
    expect((await readFile(asked[0].images[0])).length).toBeGreaterThan(100);

    const reference = [asked[0].reference, asked[0].reference];
    const completions = [[answered[0].messages.at(-1)], "I am not sure."];
    const script =
      "import json, sys; from tandem_rewards import tandem_reward; print(tandem_reward(**json.loads(sys.argv[1])))";
    const { stdout } = await promisify(execFile)(
      "python3",
      ["-B", "-c", script, JSON.stringify({ completions, reference })],
      { cwd: join(checkout, "examples", "trainers"), env: { ...process.env, ...remote } },
    );
    const [right, unreadable] = JSON.parse(stdout);
    expect(right).toBeGreaterThan(0.3);
    expect(unreadable).toBe(0);
  });

  test("a missing agent is refused with the nearest name", async () => {
    const path = await file("missing.yaml", "recipe: evaluate\nagent: smal\n");
    const { status, stderr } = await tandem(["run", path], { env });
    expect(status).toBe(2);
    expect(stderr).toMatch(/^agent: .*small/);
  });

  test("a wrong token is named", async () => {
    const wrong = { ...remote, TANDEM_TOKEN: "wrong" };
    const { status, stderr } = await tandem(["run", await file("s.yaml", SMALL)], { env: wrong });
    expect(status).toBe(1);
    expect(stderr).toContain("does not accept TANDEM_TOKEN");
  });

  test("an experiment that is cancelled meanwhile ends it with status 1", async () => {
    const path = await file("long.yaml", "recipe: explore\nrounds: 100\n");
    const command = startTandem(["run", path, "--json"], { env });
    const [, id] = await command.printed(/\/experiments\/(\S+)\n/);
    await fetch(`${remote.TANDEM_URL}/api/v1/experiments/${id}/cancel`, {
      method: "POST",
      headers: { Authorization: `Bearer ${remote.TANDEM_TOKEN.trim()}` },
    });
    const { status, stdout } = await command.ended;
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({ id, status: "cancelled" });
  });
});
