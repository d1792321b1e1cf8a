import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type CheckupFinding, failed, ok, warning } from "@tandem/core/common";
import type { Gpu } from "@tandem/db";
import pino from "pino";
import { z } from "zod";
import { readConfig } from "../config.ts";
import { findGpus } from "../gpus.ts";
import { ensureTrainer } from "../models/vlm/install.ts";
import { environmentOf } from "../models/vlm/process.ts";

const GIBIBYTE = 2 ** 30;
/** Qwen2.5-VL-7B has 8.3 billion weights of two bytes. */
const GIBIBYTES_FOR_7B = 16;
const DEADLINE_MS = 600_000;

/** What `tandem_trainer/checkup.py` prints. */
const outcomeSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("trained"), seconds: z.number(), freeBytes: z.number().nullable() }),
  z.object({
    kind: z.literal("failed"),
    cause: z.enum(["memory", "input", "other"]),
    message: z.string(),
  }),
]);

function findingOf(device: string, outcome: z.infer<typeof outcomeSchema>): CheckupFinding {
  const makeRoom = "See with nvidia-smi what holds it, or leave that GPU out of TANDEM_GPUS.";
  if (outcome.kind === "failed") {
    return outcome.cause === "memory"
      ? failed(`${device} has too little free memory even for a tiny model.`, makeRoom)
      : failed(
          `${device}: ${outcome.message}`,
          "Mend that, and run `tandem doctor --train` again.",
        );
  }
  const trained = `${device} fine-tuned a tiny model and ran GRPO in ${Math.ceil(outcome.seconds)} s.`;
  if (outcome.freeBytes === null || outcome.freeBytes >= GIBIBYTES_FOR_7B * GIBIBYTE)
    return ok(trained);
  return warning(
    `${trained} It has ${Math.floor(outcome.freeBytes / GIBIBYTE)} GiB free, and the weights of a 7B model alone take ${GIBIBYTES_FOR_7B}.`,
    "Train only smaller models on it.",
  );
}

async function trainOn(python: string, gpu?: Gpu): Promise<CheckupFinding> {
  const { stdout } = await promisify(execFile)(
    python,
    ["-m", "tandem_trainer.checkup", gpu ? "gpu" : "cpu"],
    {
      env: environmentOf({ python, devices: gpu ? [gpu.id] : [], threads: 1 }),
      timeout: DEADLINE_MS,
    },
  );
  const device = gpu ? `${gpu.name} (${gpu.id})` : "The CPU";
  return findingOf(device, outcomeSchema.parse(JSON.parse(stdout)));
}

/** Trains on all GPUs side by side, or on the CPU where there is none. The worst finding counts. */
export async function checkTraining(): Promise<CheckupFinding> {
  const config = readConfig();
  const python = await ensureTrainer({ ...config, log: console.error });
  const gpus = await findGpus(config, pino({ enabled: false }));
  const findings = await Promise.all(
    gpus.length > 0 ? gpus.map((gpu) => trainOn(python, gpu)) : [trainOn(python)],
  );
  const withStatus = (wanted: CheckupFinding["status"]): CheckupFinding | undefined =>
    findings.find(({ status }) => status === wanted);
  return {
    ...(withStatus("failed") ?? withStatus("warning") ?? ok("")),
    detail: findings.map(({ detail }) => detail).join("\n"),
  };
}
