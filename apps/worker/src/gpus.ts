import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { errorCode } from "@tandem/core/common";
import type { Gpu } from "@tandem/db";
import type { Logger } from "pino";
import type { Config } from "./config.ts";

const QUERY = ["--query-gpu=index,uuid,name,memory.total", "--format=csv,noheader,nounits"];
const QUERY_DEADLINE_MS = 20_000;

/** Reads nvidia-smi's answer. `visible` is CUDA_VISIBLE_DEVICES: indexes, or the starts of UUIDs. */
export function parseGpus(table: string, visible?: readonly string[]): Gpu[] {
  return table.split("\n").flatMap((line) => {
    const [index, id, name, mebibytes] = line.split(",").map((cell) => cell.trim());
    if (!id || !name) return [];
    if (visible && !visible.some((each) => each === index || id.startsWith(each))) return [];
    // Named by UUID, since CUDA may number devices in another order than nvidia-smi.
    return [{ id, name, mebibytes: Number(mebibytes) || null }];
  });
}

/** The GPUs that this worker hands out. */
export async function findGpus({ gpus, visibleGpus }: Config, logger: Logger): Promise<Gpu[]> {
  if (gpus) return gpus.map((id) => ({ id, name: `GPU ${id}`, mebibytes: null }));
  try {
    const options = { timeout: QUERY_DEADLINE_MS };
    const { stdout } = await promisify(execFile)("nvidia-smi", QUERY, options);
    return parseGpus(stdout, visibleGpus);
  } catch (error) {
    const isAbsent = errorCode(error) === "ENOENT";
    if (!isAbsent) logger.warn({ err: error }, "nvidia-smi failed, so this worker offers no GPU");
    return [];
  }
}
