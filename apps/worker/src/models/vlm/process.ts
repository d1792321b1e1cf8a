import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { errorCode, InputError } from "@tandem/core/common";
import { freePort } from "../../programs/free-port.ts";
import { inheritedVariables } from "../../programs/variables.ts";
import { pulse } from "../../runner/pulse.ts";
import { trainerFolder } from "./install.ts";
import { callSchema, type TrainerCall, type TrainerOrder } from "./protocol.ts";

const OUTPUT_KEPT = 1000;
/** How long the trainer may take to download and load a model, and otherwise between two calls. */
const LOADING_MS = 4 * 3_600_000;
const CALL_MS = 3_600_000;
const TO_LOWER =
  "Lower lora.microBatch or lora.maxPixels, or for GRPO grpo.groupSize, or start from a smaller model.";

export interface Machine {
  python: string;
  /** The GPUs, as CUDA_VISIBLE_DEVICES names them. None for the CPU. */
  devices: readonly string[];
  /** For each process, unless OMP_NUM_THREADS is set. */
  threads: number;
}

export interface Launch extends Machine {
  order: TrainerOrder;
  processes: number;
  signal: AbortSignal;
  /** What it throws ends the trainer. */
  answer(call: TrainerCall): Promise<unknown>;
}

/** Runs the Python trainer. However that ends, its processes are gone by then and the GPUs free. */
export async function runTrainer(launch: Launch): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "tandem-"));
  const path = join(folder, "socket");
  const tidy = (): void => rmSync(folder, { recursive: true, force: true });
  process.once("exit", tidy);
  const failure = new AbortController();
  const signal = AbortSignal.any([launch.signal, failure.signal]);
  /** Accelerate starts its processes in sessions of their own, so each says who it is. */
  const living = new Map<Socket, number | undefined>();

  const reply = async (call: TrainerCall, socket: Socket): Promise<unknown> => {
    if (call.kind === "failed") throw failureOf(call);
    if (call.kind !== "order") return launch.answer(call);
    living.set(socket, call.pid);
    return { ...launch.order, gpu: launch.devices.length > 0 };
  };
  const server = createServer((socket) => {
    living.set(socket, undefined);
    socket.once("close", () => living.delete(socket));
    // A broken line means that its process died, which the exit status reports.
    const lines = createInterface({ input: socket }).on("error", () => socket.destroy());
    lines.on("line", async (line) => {
      try {
        const call = callSchema.parse(JSON.parse(line));
        const answer = await reply(call, socket);
        pulse(call.kind === "order" || call.kind === "question" ? LOADING_MS : CALL_MS);
        if (socket.writable) socket.write(`${JSON.stringify(answer ?? null, wellFormed)}\n`);
      } catch (error) {
        failure.abort(error);
      }
    });
  });

  try {
    await once(server.listen(path), "listening");
    const command = await commandOf(launch);
    signal.throwIfAborted();
    pulse(CALL_MS);
    const child = spawn(launch.python, [...command, path], {
      cwd: folder,
      env: environmentOf(launch),
      stdio: ["ignore", "ignore", "pipe"],
      // Ctrl-C is the worker's to handle.
      detached: true,
    });
    let output = "";
    child.stderr.on("data", (text) => {
      output = (output + text).slice(-OUTPUT_KEPT);
    });
    const stop = (): void => {
      for (const pid of living.values()) if (pid) kill(pid);
      for (const socket of living.keys()) socket.destroy();
      server.close();
      child.kill("SIGKILL");
    };
    signal.addEventListener("abort", stop);
    // Every process holds the pipe, so it closes with the last of them.
    const [status, killedBy] = await once(child, "close").finally(() =>
      signal.removeEventListener("abort", stop),
    );
    signal.throwIfAborted();
    if (status === 0) return;
    throw new Error(
      killedBy === "SIGKILL" || output.includes("SIGKILL")
        ? `the trainer was killed, as happens when the machine runs out of memory. ${TO_LOWER}`
        : `the trainer ended with ${killedBy ?? `exit status ${status}`}: ${output.trim()}`,
    );
  } finally {
    server.close();
    process.off("exit", tidy);
    tidy();
  }
}

export function failureOf({ cause, message }: Extract<TrainerCall, { kind: "failed" }>): Error {
  if (cause === "memory") return InputError.at("lora", `the model ran out of memory. ${TO_LOWER}`);
  if (cause === "input") return InputError.at("trainer", message);
  return new Error(`the trainer failed: ${message}`);
}

/** Half a surrogate pair, as cutting a page's text leaves, is no text to a tokenizer. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch (error) {
    if (errorCode(error) !== "ESRCH") throw error;
  }
}

async function commandOf({ processes }: Launch): Promise<string[]> {
  const trainer = ["-m", "tandem_trainer"];
  if (processes === 1) return trainer;
  return [
    ...["-m", "accelerate.commands.launch", "--multi_gpu", "--num_machines=1"],
    ...["--mixed_precision=no", "--dynamo_backend=no", "--gpu_ids=all"],
    `--num_processes=${processes}`,
    `--main_process_port=${await freePort()}`,
    ...trainer,
  ];
}

export function environmentOf({ devices, threads }: Machine): NodeJS.ProcessEnv {
  return {
    OMP_NUM_THREADS: String(threads),
    ...inheritedVariables(),
    CUDA_VISIBLE_DEVICES: devices.join(),
    PYTHONPATH: trainerFolder,
    // Container images often set it, and every start would then compile PyTorch anew.
    PYTHONDONTWRITEBYTECODE: "",
    HF_HUB_DISABLE_TELEMETRY: "1",
    HF_HUB_DISABLE_PROGRESS_BARS: "1",
    TRL_EXPERIMENTAL_SILENCE: "1",
  };
}
