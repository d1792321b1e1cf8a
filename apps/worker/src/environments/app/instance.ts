import { once } from "node:events";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { withDeadline } from "@tandem/browser";
import { messageOf } from "@tandem/core/common";
import { EnvironmentError, type SiteAccess, signInSchema } from "@tandem/core/environments";
import { freePort } from "../../programs/free-port.ts";
import { ProcessGroup, runToEnd } from "../../programs/process-group.ts";
import type { App } from "./folder.ts";
import { ensureInstalled, type InstallHost, type Variables } from "./install.ts";
import { SqliteHelper } from "./sqlite.ts";

const LOOPBACK = "127.0.0.1";
/** For starting, restoring and reading. */
const DEADLINE_MS = 90_000;
const LISTEN_MS = 60_000;
const POLL_MS = 25;
/** A dying app's connections break a moment before its end is known. */
const DYING_MS = 300;

/** One running copy of an app, with data of its own. After an `EnvironmentError` it has stopped. */
export class AppInstance {
  private readonly ending = new AbortController();
  /** Aborts when the app has ended, with an `EnvironmentError` that says why. */
  readonly signal = this.ending.signal;
  private readonly data: string;
  private readonly env: Variables;
  private server?: ProcessGroup;
  private sqlite?: SqliteHelper;
  private stopping?: Promise<void>;

  private constructor(
    readonly app: App,
    readonly port: number,
    private readonly scratch: string,
    variables: Variables,
  ) {
    this.data = join(scratch, "data");
    this.env = { ...variables, DATA: this.data, PORT: String(port) };
  }

  /** Installs it first, if need be. */
  static async start(app: App, host: InstallHost): Promise<AppInstance> {
    const variables = await ensureInstalled(app, host);
    const scratch = await mkdtemp(join(tmpdir(), `tandem-app-${app.name}-`));
    const instance = new AppInstance(app, await freePort(), scratch, variables);
    await instance.attempt("Starting", () => instance.launch());
    return instance;
  }

  /** How a browser reaches it, signed in. */
  get site(): SiteAccess {
    const { name, origin, cookies } = this.app;
    const domain = new URL(origin).hostname;
    const listed = Object.entries(cookies).map(([name, value]) => ({ name, value, domain }));
    const signIn = listed.length > 0 ? signInSchema.parse({ cookies: listed }) : undefined;
    return { name, origins: [origin], loopbackPort: this.port, signIn };
  }

  /** Puts the seeded data back. */
  async restore(): Promise<void> {
    const { restore } = this.app;
    await this.attempt<unknown>("Restoring", () =>
      restore ? this.carryOut(restore) : this.launch(),
    );
  }

  readState(): Promise<unknown> {
    return this.attempt("Reading", async () => JSON.parse(await this.carryOut(this.app.state)));
  }

  /** Throws why the app has ended, if it has or is just about to. */
  async throwIfDying(): Promise<void> {
    if (!this.signal.aborted) await Promise.race([once(this.signal, "abort"), sleep(DYING_MS)]);
    this.signal.throwIfAborted();
  }

  stop(cause = `The app "${this.app.name}" was stopped`): Promise<void> {
    this.ending.abort(new EnvironmentError(cause));
    this.stopping ??= Promise.all([this.server?.stop(), this.sqlite?.stop()]).then(() =>
      rm(this.scratch, { recursive: true, force: true, maxRetries: 3 }),
    );
    return this.stopping;
  }

  private async attempt<T>(what: string, work: () => Promise<T>): Promise<T> {
    try {
      this.signal.throwIfAborted();
      return await withDeadline(`${what} the app "${this.app.name}"`, DEADLINE_MS, work());
    } catch (error) {
      await this.throwIfDying().catch(() => undefined);
      await this.stop(messageOf(error));
      throw this.signal.reason;
    }
  }

  private async launch(): Promise<void> {
    const { app, env, scratch, data, server: last } = this;
    this.server = undefined;
    await last?.stop();
    await rm(data, { recursive: true, force: true });
    await cp(env.SNAPSHOT, data, { recursive: true, verbatimSymlinks: true });
    this.signal.throwIfAborted();
    const server = new ProcessGroup(["sh", "-c", app.start], { cwd: app.folder, env, scratch });
    this.server = server;
    let what = "could not be started";
    void server.ended.then(async ({ cause }) => {
      if (this.server === server) await this.stop(`The app "${app.name}" ${what}: ${cause}`);
    });
    const until = performance.now() + LISTEN_MS;
    while (!(await accepts(this.port))) {
      if (performance.now() > until) {
        what = `did not listen on ${LOOPBACK} at $PORT within ${LISTEN_MS / 1000} s, and was stopped`;
        await server.stop();
      }
      await sleep(POLL_MS, undefined, { signal: this.signal });
    }
    what = "is no longer running";
  }

  /** Returns what the command printed, or the answer. */
  private async carryOut(how: NonNullable<App["restore" | "state"]>): Promise<string> {
    const { app, env, signal } = this;
    if (typeof how === "string")
      return runToEnd(["sh", "-c", how], { cwd: app.folder, env, signal });
    if ("sqlite" in how) {
      this.sqlite ??= new SqliteHelper(env);
      return this.sqlite.ask(how);
    }
    const [method, path] = "get" in how ? ["GET", how.get] : ["POST", how.post];
    const url = `http://${LOOPBACK}:${this.port}${path}`;
    const response = await fetch(url, { method, redirect: "manual" });
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}`);
    return response.text();
  }
}

function accepts(port: number): Promise<boolean> {
  const socket = connect(port, LOOPBACK);
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
