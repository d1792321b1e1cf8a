import { isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { decoderFor, InputError, messageOf } from "@tandem/core/common";
import { describeBytes, limits } from "./limits.ts";

export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

export function brokenUtf8(place: string): InputError {
  return InputError.at(place, "is not valid UTF-8. Save the file as UTF-8.");
}

export function brokenUtf16(name: string): InputError {
  return InputError.at(name, "starts as UTF-16 but is broken or cut short. Save it as UTF-8.");
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** UTF-8, or UTF-16 with its byte-order mark, perhaps gzipped. */
export function decodeText(
  bytes: Uint8Array,
  name = "text",
  mostBytes: number = limits.textBytes,
): string {
  if (bytes.length > mostBytes) throw tooLarge(name, mostBytes);
  const plain = isGzip(bytes) ? gunzip(bytes, name, mostBytes) : asBuffer(bytes);
  const decoder = decoderFor(plain);
  try {
    return decoder.decode(plain);
  } catch {
    if (decoder.encoding !== "utf-8") throw brokenUtf16(name);
    const lines = plain.toString("latin1").split("\n");
    const broken = lines.findIndex((line) => !isUtf8(Buffer.from(line, "latin1")));
    throw brokenUtf8(`${name}:${broken + 1}`);
  }
}

export function tooLarge(name: string, mostBytes: number): InputError {
  return InputError.at(name, `is larger than the limit of ${describeBytes(mostBytes)}.`);
}

export function brokenGzip(name: string, error: unknown): InputError {
  return InputError.at(name, `is a broken or incomplete gzip file (${messageOf(error)}).`);
}

function gunzip(bytes: Uint8Array, name: string, mostBytes: number): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: mostBytes });
  } catch (error) {
    throw error instanceof RangeError ? tooLarge(name, mostBytes) : brokenGzip(name, error);
  }
}
