import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@tandem/core/common";
import {
  ADAPTER_CONFIG,
  ADAPTER_WEIGHTS,
  type AdapterFiles,
  findAdapter,
  MOST_ADAPTER_BYTES,
  unpackAdapter,
} from "@tandem/core/llm";
import type { Upload } from "@tandem/db";

/** From its two files, a folder that holds them, or a zip of either. Throws `InputError`. */
export async function readAdapter(upload: Upload): Promise<AdapterFiles> {
  const read = async (path: string): Promise<Uint8Array> => {
    const file = join(upload.files, path);
    if ((await stat(file)).size > MOST_ADAPTER_BYTES)
      throw InputError.at("upload", `${path} is over 2 GB.`);
    return readFile(file);
  };
  const paths = await upload.wholePaths();
  const [only, ...others] = paths;
  if (only && others.length === 0 && /\.zip$/i.test(only)) return unpackAdapter(await read(only));
  const [config, weights] = findAdapter(paths);
  return { [ADAPTER_CONFIG]: await read(config), [ADAPTER_WEIGHTS]: await read(weights) };
}
