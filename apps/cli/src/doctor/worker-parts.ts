import { execFile } from "node:child_process";
import { join } from "node:path";
import {
  attempt,
  type CheckupFinding,
  checkupFindingSchema,
  failed,
  ok,
  type WorkerPart,
  workerParts,
} from "@tandem/core/common";
import { z } from "zod";
import { checkout } from "../../../../bin/folders.js";
import { workerOptions } from "../lab/services.ts";
import { chromiumAdvice, findChromium } from "../programs/chromium.ts";

const PATIENCE_MS = 180_000;
const SHOWN_CHARACTERS = 400;

const lineSchema = checkupFindingSchema.extend({ name: z.enum(workerParts) });

/** Browsers and models are the worker's, so its code looks at them, in a process of its own. */
export async function checkWorkerParts(
  home: string,
  train: boolean,
): Promise<(part: WorkerPart) => CheckupFinding> {
  const located = await attempt(async () => {
    const path = await findChromium();
    if (path) return ok(path);
    return failed(
      "Chromium is missing.",
      `\`tandem start\` tries to install it. ${chromiumAdvice()}`,
    );
  }, "Mend or unset TANDEM_CHROMIUM.");
  const chromium = located.status === "ok" ? located.detail : "/bin/false";
  const { cwd, env } = workerOptions({ home, databaseUrl: "postgresql://unused" }, chromium);
  const entry = join(checkout, "apps", "worker", "src", "checkup", "main.ts");
  // Training may first install the trainer, for as long as its download takes.
  const options = { cwd, env: { ...process.env, ...env }, timeout: train ? 0 : PATIENCE_MS };
  const { stdout, ending } = await new Promise<{ stdout: string; ending: string }>((resolve) => {
    execFile(
      process.execPath,
      [join(checkout, "bin", "run.js"), entry, ...(train ? ["--train"] : [])],
      options,
      (error, stdout, stderr) =>
        resolve({ stdout, ending: error?.signal ?? stderr.trim().slice(0, SHOWN_CHARACTERS) }),
    );
  });

  const found = new Map<WorkerPart, CheckupFinding>();
  for (const line of stdout.split("\n").filter((each) => each.startsWith("{"))) {
    const { name, ...finding } = lineSchema.parse(JSON.parse(line));
    found.set(name, finding);
  }
  if (located.status !== "ok") found.set("chromium", located);
  const advice = "Delete Tandem's node_modules folder, and run `tandem start`.";
  return (part) =>
    found.get(part) ?? failed(`Its check ended without an answer: ${ending}`, advice);
}
