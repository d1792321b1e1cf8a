import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { findRunningLab } from "../../../apps/cli/src/lab/record.ts";
import { sendSignal } from "../../../apps/cli/src/system/processes.ts";
import { openPool } from "../../../packages/db/src/database.ts";
import { type RunningCommand, startTandem, temporaryFolder } from "../../testing/command.ts";
import {
  type Descendant,
  descendantsOf,
  processNamed,
  stillRunning,
} from "../../testing/processes.ts";

export const STALL_SECONDS = 6;

const parts = {
  "web app": /next-server/,
  worker: /worker\/src\/main/,
  runner: /runner\/main/,
  browser: /--remote-debugging-pipe/,
  PostgreSQL: /postgres -D/,
};
export type Part = keyof typeof parts;

/** A real `tandem start`, to be broken. Its parts are looked for only among its own descendants. */
export class BreakableLab {
  private command: RunningCommand;
  private record = { url: "http://127.0.0.1:0", token: "", databaseUrl: "" };
  private pool: ReturnType<typeof openPool>["pool"];
  private readonly seen = new Map<string, Descendant>();
  readonly env: NodeJS.ProcessEnv;

  private constructor(readonly home: string) {
    this.env = { TANDEM_HOME: home, TANDEM_RUNNERS: "2", TANDEM_STALL_SECONDS: `${STALL_SECONDS}` };
  }

  static async inNewHome(): Promise<BreakableLab> {
    return new BreakableLab(await temporaryFolder());
  }

  /** The second time, on the same port. */
  async start(variables: NodeJS.ProcessEnv = {}): Promise<void> {
    const { port } = new URL(this.record.url);
    const env = { ...this.env, ...variables };
    this.command = startTandem(["start", "--port", port, "--no-quickstart"], { env });
    await this.command.printed(/Press Ctrl-C/);
    this.record = await findRunningLab(this.home);
    await this.pool?.end();
    this.pool = openPool(this.record.databaseUrl).pool;
  }

  async stop(): Promise<number | null> {
    this.processes();
    this.command.process.kill("SIGINT");
    return (await this.command.ended).status;
  }

  /** Also ends whatever a failed test has left behind. */
  async remove(): Promise<void> {
    await this.pool?.end();
    await this.stop();
    for (const each of this.seen.values())
      if (stillRunning([each]).length > 0) sendSignal(each.pid, "SIGKILL");
    await rm(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** The process of `tandem start` itself. */
  get pid(): number {
    return this.command.process.pid;
  }

  processes(below = this.pid): Descendant[] {
    const found = descendantsOf(below);
    for (const each of found) this.seen.set(each.identity, each);
    return found;
  }

  /** Those that it has had at any look, and that are still there. */
  survivors(): string[] {
    return stillRunning([...this.seen.values()]);
  }

  find(part: Part): Descendant {
    return processNamed(this.processes(), parts[part]);
  }

  /** Signals every such part and nothing else. Returns them with their own descendants. */
  signal(part: Part, signal: NodeJS.Signals): Descendant[] {
    const victims = this.processes().filter(
      // Chromium repeats its flags for its renderers.
      ({ command }) => parts[part].test(command) && !command.includes("--type="),
    );
    if (victims.length === 0) throw new Error(`The lab has no ${part}`);
    const family = victims.flatMap((victim) => [victim, ...this.processes(victim.pid)]);
    for (const { pid } of victims) sendSignal(pid, signal);
    return family;
  }

  /** Every process at once, with no time to tidy up. */
  async killAll(): Promise<void> {
    const pids = [this.pid, ...this.processes().map(({ pid }) => pid)];
    // Stopped first, so that none sees another die.
    for (const signal of ["SIGSTOP", "SIGKILL"] as const)
      for (const pid of pids) sendSignal(pid, signal);
    await this.command.ended;
  }

  async health(): Promise<{ status: number; message?: string }> {
    const response = await fetch(`${this.record.url}/api/v1/health`);
    return { status: response.status, message: (await response.json()).message };
  }

  /** A POST if there is a body. */
  async api(path: string, body?: object) {
    const response = await fetch(`${this.record.url}/api/v1${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${this.record.token}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  async rows(query: string, ...values: unknown[]) {
    return (await this.pool.query(query, values)).rows;
  }

  workerLog(): Promise<string> {
    return readFile(join(this.home, "logs", "worker.log"), "utf8");
  }
}
