import { InputError, messageOf } from "@tandem/core/common";
import { TRPCError } from "@trpc/server";

export const MOST_BODY_BYTES = 2 ** 20;
const MOST_NESTING = 64;

/** Counts as it reads, since a chunked body declares no length. */
export async function readBody(request: Request, mostBytes = MOST_BODY_BYTES): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > mostBytes) {
      const message = `The body is larger than the limit of ${mostBytes} bytes.`;
      throw new TRPCError({ code: "PAYLOAD_TOO_LARGE", message });
    }
    chunks.push(chunk);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw InputError.at("body", "is not UTF-8.");
  }
}

/** An empty body is an empty object. */
export function parseBody(text: string): object {
  let body: unknown;
  try {
    body = JSON.parse(text.trim() || "{}");
  } catch (error) {
    throw InputError.at("body", `is not JSON: ${messageOf(error)}`);
  }
  if (typeof body !== "object" || body === null || Array.isArray(body)) {
    throw InputError.at("body", "must be a JSON object.");
  }
  if (isDeeper(body, MOST_NESTING)) {
    throw InputError.at("body", `is nested deeper than the limit of ${MOST_NESTING} levels.`);
  }
  return body;
}

function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeper(child, levels - 1));
}
