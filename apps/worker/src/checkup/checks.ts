import { execFile } from "node:child_process";
import { promisify } from "node:util";
import {
  type CheckupFinding,
  messageOf,
  ok,
  skipped,
  type WorkerPart,
  warning,
} from "@tandem/core/common";
import pino from "pino";
import { readConfig } from "../config.ts";

// Each loads its own libraries, so that a broken one fails only its own check.

const REINSTALL = "Delete Tandem's node_modules folder, and run `tandem start`.";
const REINSTALL_TRAINER =
  "Mend or unset TANDEM_TRAINER_PYTHON, or delete the trainer's folder in TANDEM_CACHE.";

async function packages(): Promise<CheckupFinding> {
  const [{ default: sharp }, { transform }] = await Promise.all([
    import("sharp"),
    import("esbuild"),
  ]);
  const create = { width: 1, height: 1, channels: 3, background: "white" } as const;
  await Promise.all([sharp({ create }).png().toBuffer(), transform("")]);
  return ok("Installed as the lock file says, and the native ones load.");
}

async function chromium(): Promise<CheckupFinding> {
  const executablePath = readConfig().chromium;
  const browser = new (await import("@tandem/browser")).Chromium({
    executablePath,
  });
  try {
    const { page } = await browser.newTab({}, "unpaced");
    await page.screenshot();
    return ok(`${executablePath} (${page.context().browser()?.version()}) takes a screenshot.`);
  } finally {
    await browser.close();
  }
}

async function miniwob(): Promise<CheckupFinding> {
  const { findMiniwobPages } = await import("../environments/miniwob/pages.ts");
  const folder = findMiniwobPages(readConfig());
  if (folder) return ok(`The pages are in ${folder}.`);
  return warning(
    "The pages are not downloaded yet.",
    "The first episode downloads them. Offline, set TANDEM_MINIWOB_PAGES to a copy.",
  );
}

async function gpus(): Promise<CheckupFinding> {
  const complaints: string[] = [];
  const logger = pino({}, { write: (line) => complaints.push(JSON.parse(line).err?.message) });
  const found = await (await import("../gpus.ts")).findGpus(readConfig(), logger);
  if (found.length > 0) return ok(`${found.map(({ name }) => name).join(", ")}.`);
  if (complaints.length === 0) return ok("None. Only vision-language models need one.");
  return warning(`nvidia-smi failed: ${complaints.join().trim()}`, "Mend NVIDIA's driver.");
}

async function trainer(): Promise<CheckupFinding> {
  const { findTrainer } = await import("../models/vlm/install.ts");
  const { findPython } = await import("../programs/python.ts");
  const python = await findTrainer(readConfig());
  if (python) {
    // Importing them would take half a minute.
    const script = `from importlib.metadata import version
print(", ".join(f"{name} {version(name)}" for name in ["torch", "trl", "peft"]))`;
    const { stdout } = await promisify(execFile)(python, ["-B", "-c", script]);
    return ok(`${python} has ${stdout.trim()}.`);
  }
  try {
    const system = await findPython();
    return skipped(
      `Not installed. ${system} installs it for the first vision-language model.`,
      null,
    );
  } catch (error) {
    return warning(messageOf(error), "Only for those, install Python 3.11 or newer, with venv.");
  }
}

async function training(): Promise<CheckupFinding> {
  if (!process.argv.includes("--train"))
    return skipped("`tandem doctor --train` trains a tiny model on each GPU.", null);
  return (await import("./training.ts")).checkTraining();
}

async function onnx(): Promise<CheckupFinding> {
  const { encodeModel, OnnxSession } = await import("@tandem/compact");
  const tensor = (name: string) => ({ name, type: { tensorType: { elemType: 1 } } });
  const session = await OnnxSession.open(
    encodeModel({
      name: "checkup",
      node: [{ opType: "Add", input: ["x", "x"], output: ["sum"] }],
      input: [tensor("x")],
      output: [tensor("sum")],
    }),
  );
  try {
    const [sum] = (await session.run({ x: { data: Float32Array.of(2), shape: [1] } }))("sum");
    if (sum !== 4) throw new Error(`It makes 2 + 2 ${sum}.`);
    if (session.device === "cuda") return ok("ONNX Runtime runs a model on the GPU.");
    const gpus = await (await import("../gpus.ts")).findGpus(
      readConfig(),
      pino({ enabled: false }),
    );
    const why = gpus.length > 0 ? ` It cannot use the GPU: ${OnnxSession.cudaFailure?.trim()}` : "";
    return ok(`ONNX Runtime runs a model on the CPU.${why}`);
  } finally {
    await session.close();
  }
}

export const checks: Record<WorkerPart, { run(): Promise<CheckupFinding>; advice: string }> = {
  packages: { run: packages, advice: REINSTALL },
  chromium: {
    run: chromium,
    advice: "Install it again, or set TANDEM_CHROMIUM to another Chromium or Chrome.",
  },
  miniwob: { run: miniwob, advice: "Mend or unset TANDEM_MINIWOB_PAGES." },
  gpus: { run: gpus, advice: "Mend or unset TANDEM_GPUS." },
  trainer: { run: trainer, advice: REINSTALL_TRAINER },
  training: { run: training, advice: REINSTALL_TRAINER },
  onnx: { run: onnx, advice: REINSTALL },
};
