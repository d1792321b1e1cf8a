import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { InputError, readYaml, yamlLimits } from "@tandem/core/common";
import { explainPathError } from "./system-error.ts";
import { decodeText } from "./text.ts";

/** Reads a small YAML or JSON file, such as an experiment. What `check` refuses gets its line. */
export async function readDocument(
  path: string,
  check?: (document: unknown) => void,
): Promise<unknown> {
  // One byte past the limit is enough to refuse the file, and a pipe has no size to ask for.
  const bytes = await buffer(createReadStream(path, { end: yamlLimits.bytes })).catch(
    (error: unknown) => {
      throw explainPathError(path, error);
    },
  );
  const document = readYaml(decodeText(bytes, path, yamlLimits.bytes), path, check);
  if (document === undefined) throw InputError.at(path, "is empty.");
  return document;
}
