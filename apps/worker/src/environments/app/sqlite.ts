import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const SCRIPT = fileURLToPath(new URL("sqlite.py", import.meta.url));

/** Talks to `sqlite.py`, since Node 20 has no SQLite. It ends when this process does. */
export class SqliteHelper {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly lines: AsyncIterator<string>;
  private readonly complaint: Promise<string>;

  constructor(env: NodeJS.ProcessEnv) {
    this.child = spawn("sh", ["-c", 'exec python3 -IS "$0"', SCRIPT], { env });
    // A helper that has ended is reported by `ask`.
    this.child.stdin.on("error", () => undefined);
    this.lines = createInterface(this.child.stdout)[Symbol.asyncIterator]();
    this.complaint = text(this.child.stderr);
  }

  /** With `collections` it reads them, as JSON. Without, it restores the file. */
  async ask(request: { sqlite: string; collections?: Record<string, string> }): Promise<string> {
    this.child.stdin.write(`${JSON.stringify(request)}\n`);
    const { done, value } = await this.lines.next();
    if (!done) return value;
    const lastLine = (await this.complaint).trim().split("\n").at(-1);
    throw new Error(`${request.sqlite}: ${lastLine || "the process that reads it was killed"}`);
  }

  async stop(): Promise<void> {
    this.child.kill("SIGKILL");
    await this.complaint;
  }
}
