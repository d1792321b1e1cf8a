import { z } from "zod";
import { ensureVirtualEnvironment, pythonIn } from "../../programs/python.ts";
import { PythonProgram, pythonFile } from "../../programs/python-program.ts";
import type { ListingHost } from "../runtime.ts";
import type { AppServer } from "./app-server.ts";
import type { CloneTask } from "./clone.ts";

export const CHECKERS_SCRIPT = "run_checkers.py";
const CHECK_MS = 30_000;

const verdictSchema = z.object({
  passed: z.boolean(),
  message: z.string(),
  /** Python could load its file. */
  loads: z.boolean(),
  /** It imported `datetime` or `time`, to read the clock or to count from a "today" of its own. */
  usesDates: z.boolean(),
});
export type Verdict = z.infer<typeof verdictSchema>;

type Host = Omit<ListingHost, "signal"> & Partial<ListingHost>;

/** The process that runs the benchmark's checkers. It starts at the first check, and after a failure. */
export class Checkers {
  private program?: PythonProgram;

  constructor(private readonly host: Host) {}

  async check({ checker: file }: CloneTask, { checkerUrl: url }: AppServer): Promise<Verdict> {
    this.program ??= await this.start();
    try {
      return await this.program.call("check", { file, url }, verdictSchema);
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    const { program } = this;
    this.program = undefined;
    await program?.stop();
  }

  private async start(): Promise<PythonProgram> {
    const { config, log, signal } = this.host;
    const requirements = pythonFile("requirements-checkers.txt");
    const folder = await ensureVirtualEnvironment(
      { name: "checkers", requirements, cacheFolder: config.cacheFolder },
      (into) => log(`Installing what WebArena-Infinity's checkers import in ${into}.`),
      signal,
    );
    return new PythonProgram({
      title: "A checker",
      python: pythonIn(folder),
      script: CHECKERS_SCRIPT,
      // Checkers are other people's code, so they get none of the worker's variables.
      env: { PYTHONUTF8: "1", TZ: "UTC", no_proxy: "*" },
      deadlineMs: CHECK_MS,
    });
  }
}
