import { z } from "zod";
import { agentSpecSchema } from "../agents/index.ts";
import { decoderFor, InputError, messageOf } from "../common/index.ts";
import { servingTraitsSchema } from "./traits.ts";

export const AGENT_FILE_FORMAT = "tandem-agent";
/** Raise it when an older reader would run a new file wrongly. A reader ignores fields that it does not know. */
export const AGENT_FILE_VERSION = 1;

const headerSchema = z.object({
  format: z.literal(AGENT_FILE_FORMAT),
  formatVersion: z.int().positive(),
});

/** A whole agent, as JSON. */
const agentFileSchema = headerSchema.extend({
  name: z.string(),
  version: z.int(),
  spec: agentSpecSchema,
  traits: servingTraitsSchema,
  /** By the ids in `spec`. Each is an ONNX file in base64, with that file's hash. */
  models: z.record(z.string(), z.object({ sha256: z.string(), onnx: z.string() })),
});
export type AgentFile = z.infer<typeof agentFileSchema>;

export const DOWNLOAD_AGAIN = "Download it again from the agent's page.";

/** Throws `InputError`, under `source`. */
export function parseAgentFile(bytes: Uint8Array, source: string): AgentFile {
  const refusal = (cause: string): InputError => InputError.at(source, cause);
  let document: unknown;
  try {
    document = JSON.parse(decoderFor(bytes).decode(bytes));
  } catch (error) {
    throw refusal(
      `is not an agent's file, or not all of one (${messageOf(error)}). ${DOWNLOAD_AGAIN}`,
    );
  }
  const header = headerSchema.safeParse(document).data;
  if (!header) {
    // A download that was refused leaves the lab's error in the file.
    const said = z.object({ message: z.string() }).safeParse(document).data?.message;
    throw refusal(`is not an agent's file. ${said ? `It says: ${said}` : DOWNLOAD_AGAIN}`);
  }
  if (header.formatVersion > AGENT_FILE_VERSION) {
    throw refusal(
      `has version ${header.formatVersion} of the format, and this package reads up to ${AGENT_FILE_VERSION}. Install the package of the lab that wrote it.`,
    );
  }
  const { data, error } = agentFileSchema.safeParse(document);
  if (data) return data;
  const [{ path = [], message = "" } = {}] = error.issues;
  throw refusal(`is damaged at ${z.core.toDotPath(path)} (${message}). ${DOWNLOAD_AGAIN}`);
}
