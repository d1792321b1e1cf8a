import { z } from "zod";
import type { Config } from "../../config.ts";
import { ensureVirtualEnvironment, pythonIn } from "../../programs/python.ts";
import { PythonProgram, pythonFile } from "../../programs/python-program.ts";
import { inheritedVariables } from "../../programs/variables.ts";
import type { EnvironmentHost } from "../runtime.ts";

/** A hosted benchmark signs in to its sites, or fills them, at each reset. */
const CALL_MS = 600_000;

type Host = Pick<EnvironmentHost, "config" | "log">;

/** The lab's own installation, which has MiniWoB++ and no other benchmark. */
export async function ensureBrowserGym({ config, log }: Host): Promise<string> {
  const requirements = pythonFile("requirements-browsergym.txt");
  const folder = await ensureVirtualEnvironment(
    { name: "browsergym", requirements, cacheFolder: config.cacheFolder },
    (into) => log(`Installing BrowserGym in ${into}, once for this machine.`),
  );
  return pythonIn(folder);
}

/** Benchmarks read their sites' addresses and their keys from the worker's variables. */
export async function startBrowserGym(
  python: string,
  { chromium }: Pick<Config, "chromium">,
  variables: NodeJS.ProcessEnv = {},
): Promise<PythonProgram> {
  const program = new PythonProgram({
    title: "BrowserGym",
    python,
    script: "run_browsergym.py",
    env: { ...inheritedVariables(), HF_HUB_DISABLE_TELEMETRY: "1", ...variables },
    deadlineMs: CALL_MS,
  });
  try {
    await program.call("use_chromium", { path: chromium }, z.null());
    return program;
  } catch (error) {
    await program.stop();
    throw error;
  }
}
