import { unzipSync, zipSync } from "fflate";
import { z } from "zod";
import { InputError, sum } from "../common/index.ts";

/** A LoRA adapter as PEFT saves it, and as vLLM loads it. */
export const ADAPTER_CONFIG = "adapter_config.json";
export const ADAPTER_WEIGHTS = "adapter_model.safetensors";
export const adapterFileNames = [ADAPTER_CONFIG, ADAPTER_WEIGHTS] as const;
export type AdapterFiles = Record<(typeof adapterFileNames)[number], Uint8Array>;

export interface AdapterFacts {
  base: string | undefined;
  rank: number;
  alpha: number;
  parameterCount: number;
}

const configSchema = z.object({
  peft_type: z.literal("LORA"),
  base_model_name_or_path: z.string().nullish(),
  r: z.number().int().positive(),
  lora_alpha: z.number().positive(),
});
const tensorSchema = z.object({
  shape: z.array(z.number().int().nonnegative()),
  data_offsets: z.tuple([z.number(), z.number()]),
});

/** A safetensors file opens with its header's length, in this many bytes. */
const LENGTH_BYTES = 8;
/** What Node reads as one file. */
export const MOST_ADAPTER_BYTES = 2 ** 31 - 1;

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

function countParameters(file: Uint8Array): number {
  const view = new DataView(file.buffer, file.byteOffset, file.byteLength);
  const start =
    LENGTH_BYTES + (file.length < LENGTH_BYTES ? 0 : Number(view.getBigUint64(0, true)));
  const header = z
    .record(z.string(), z.unknown())
    .safeParse(start <= file.length && parseJson(file.subarray(LENGTH_BYTES, start)));
  if (!header.success) throw InputError.at(ADAPTER_WEIGHTS, "is not a safetensors file.");
  const names = Object.keys(header.data);
  if (!names.some((name) => name.includes("lora_")))
    throw InputError.at(ADAPTER_WEIGHTS, "holds no LoRA weights.");
  const tensors = names.flatMap((name) => tensorSchema.safeParse(header.data[name]).data ?? []);
  if (tensors.some(({ data_offsets: [, end] }) => start + end > file.length))
    throw InputError.at(ADAPTER_WEIGHTS, "is cut short.");
  return sum(tensors.map(({ shape }) => shape.reduce((product, side) => product * side, 1)));
}

/** Throws `InputError`. */
export function describeAdapter(files: AdapterFiles): AdapterFacts {
  const { data } = configSchema.safeParse(parseJson(files[ADAPTER_CONFIG]));
  if (!data) throw InputError.at(ADAPTER_CONFIG, "is not PEFT's configuration of a LoRA adapter.");
  return {
    base: data.base_model_name_or_path || undefined,
    rank: data.r,
    alpha: data.lora_alpha,
    parameterCount: countParameters(files[ADAPTER_WEIGHTS]),
  };
}

/** The same files always make the same archive. */
export function packAdapter(files: AdapterFiles): Uint8Array {
  return zipSync(files, { level: 0, mtime: new Date(2000, 0) });
}

/** Takes the two files from any folder of the archive. Throws `InputError`. */
export function unpackAdapter(archive: Uint8Array): AdapterFiles {
  let entries: Record<string, Uint8Array>;
  try {
    entries = unzipSync(archive, {
      filter: ({ name, originalSize }) => isAdapterFile(name) && originalSize <= MOST_ADAPTER_BYTES,
    });
  } catch {
    throw InputError.at("upload", "is not a zip archive.");
  }
  const [config, weights] = findAdapter(Object.keys(entries)).map((path) => entries[path]);
  return {
    [ADAPTER_CONFIG]: config ?? new Uint8Array(),
    [ADAPTER_WEIGHTS]: weights ?? new Uint8Array(),
  };
}

const isAdapterFile = (path: string): boolean =>
  adapterFileNames.some((name) => path.split("/").at(-1) === name);

/** The paths of the outermost adapter's two files: a trainer's folder holds checkpoints too. */
export function findAdapter(paths: readonly string[]): [config: string, weights: string] {
  const [config] = paths
    .filter((path) => path.split("/").at(-1) === ADAPTER_CONFIG)
    .toSorted((a, b) => a.split("/").length - b.split("/").length);
  const weights = `${config?.slice(0, -ADAPTER_CONFIG.length)}${ADAPTER_WEIGHTS}`;
  if (config && paths.includes(weights)) return [config, weights];
  throw InputError.at("upload", `must hold ${ADAPTER_CONFIG} and, beside it, ${ADAPTER_WEIGHTS}.`);
}
