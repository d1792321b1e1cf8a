import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { withDeadline } from "@tandem/browser";
import { EnvironmentError } from "@tandem/core/environments";
import { z } from "zod";
import { pulse } from "../runner/pulse.ts";

const KEPT_OUTPUT = 1_000;

const replySchema = z.object({ result: z.unknown().optional(), error: z.string().optional() });

export const pythonFile = (name: string): string =>
  fileURLToPath(new URL(`../../python/${name}`, import.meta.url));

export interface PythonProgramOptions {
  /** For messages, such as "BrowserGym". */
  title: string;
  python: string;
  /** In `apps/worker/python`. It serves its functions with `calls.py`. */
  script: string;
  env: NodeJS.ProcessEnv;
  /** How long one call may take. */
  deadlineMs: number;
}

/** A script whose functions are called one at a time. It ends with this process, however that dies. */
export class PythonProgram {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly replies: AsyncIterator<string>;
  /** Resolves with the cause. */
  private readonly ended: Promise<string>;

  constructor(private readonly options: PythonProgramOptions) {
    const { python, script, env } = options;
    const child = spawn(python, ["-B", pythonFile(script)], { env, detached: true });
    this.child = child;
    this.replies = createInterface(child.stdout)[Symbol.asyncIterator]();
    let said = "";
    child.stderr.setEncoding("utf8").on("data", (text) => {
      said = `${said}${text}`.slice(-KEPT_OUTPUT);
    });
    // A write fails only once the program has ended, which `ended` explains.
    child.stdin.on("error", () => undefined);
    this.ended = new Promise((resolve) => {
      child.once("error", ({ message }) => resolve(message));
      child.once("exit", (status, signal) =>
        resolve(`it ended with ${signal ?? `status ${status}`}. ${said.trim()}`.trim()),
      );
    });
  }

  /** Throws `EnvironmentError` if the function raises, or the program hangs or dies. */
  async call<Result>(name: string, given: object, schema: z.ZodType<Result>): Promise<Result> {
    const { title, deadlineMs } = this.options;
    pulse(deadlineMs);
    this.child.stdin.write(`${JSON.stringify({ name, arguments: given })}\n`);
    const { result, error } = await withDeadline(title, deadlineMs, this.nextReply()).catch(
      async (failure: unknown) => {
        // A late reply would be taken for the next call's.
        await this.stop();
        throw failure;
      },
    );
    if (error !== undefined) throw new EnvironmentError(`${title} failed: ${error}`);
    return schema.parse(result);
  }

  /** Also ends what it has started. */
  async stop(): Promise<void> {
    const { pid, exitCode, signalCode } = this.child;
    if (pid !== undefined && exitCode === null && signalCode === null)
      process.kill(-pid, "SIGKILL");
    await this.ended;
  }

  private async nextReply(): Promise<z.infer<typeof replySchema>> {
    const { done, value } = await this.replies.next();
    if (done) throw new Error(await this.ended);
    return replySchema.parse(JSON.parse(value));
  }
}
