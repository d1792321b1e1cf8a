import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp } from "node:fs/promises";
import { fileURLToPath } from "node:url";

export const launcher = fileURLToPath(new URL("../../bin/tandem.js", import.meta.url));

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface RunningCommand {
  process: ChildProcess;
  ended: Promise<Outcome>;
  /** Resolves with the first match in its output, and rejects if it ends without one. */
  printed(pattern: RegExp): Promise<RegExpMatchArray>;
}

export interface CommandOptions {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** What runs the launcher, if not Node.js directly. */
  through?: [string, ...string[]];
}

/** Starts `tandem` as a user would. */
export function startTandem(parameters: string[], options: CommandOptions = {}): RunningCommand {
  const [program, ...prefix] = options.through ?? [process.execPath, launcher];
  const child = spawn(program, [...prefix, ...parameters], {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      output[name] += text;
      child.emit("output");
    });
  }
  const ended = once(child, "close").then(([status]) => ({ status, ...output }));

  async function printed(pattern: RegExp): Promise<RegExpMatchArray> {
    for (let hasEnded = false; ; ) {
      const text = `${output.stdout}\n${output.stderr}`;
      const match = text.match(pattern);
      if (match) return match;
      if (hasEnded) throw new Error(`tandem ended without printing ${pattern}:\n${text}`);
      hasEnded = "status" in (await Promise.race([once(child, "output"), ended]));
    }
  }
  return { process: child, ended, printed };
}

export function tandem(parameters: string[], options?: CommandOptions): Promise<Outcome> {
  return startTandem(parameters, options).ended;
}

/** Has spaces in its path, and can be entered by PostgreSQL's user, which TMPDIR may not. */
export async function temporaryFolder(): Promise<string> {
  const folder = await mkdtemp("/tmp/tandem test ");
  await chmod(folder, 0o755);
  return folder;
}
