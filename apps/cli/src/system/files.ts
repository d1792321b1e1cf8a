import { open } from "node:fs/promises";
import { join } from "node:path";

export function secretPath(home: string, name: string): string {
  return join(home, "secrets", name);
}

const TAIL_BYTES = 3000;

/** The last lines of a log, to go into an error message. */
export async function logTail(path: string): Promise<string> {
  const file = await open(path);
  try {
    const position = Math.max(0, (await file.stat()).size - TAIL_BYTES);
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(TAIL_BYTES), position });
    const lines = buffer.toString("utf8", 0, bytesRead).trimEnd().split("\n").slice(-15);
    return [`The end of ${path}:`, ...lines].join("\n  ");
  } finally {
    await file.close();
  }
}
