import { isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { InputError, messageOf } from "../common/index.ts";
import { describeBytes, limits } from "./limits.ts";

const NEWLINE = 0x0a;

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

/** Without a byte-order mark, UTF-16 shows in the zero half of a first, ASCII character. */
export function detectEncoding([first, second, third, fourth]: Uint8Array, name: string): Encoding {
  const isUtf32 =
    (first === 0 && second === 0) ||
    (third === 0 && fourth === 0 && [0, 0xfe].includes(second ?? 1));
  if (isUtf32) throw InputError.at(name, "is UTF-32 or not text at all. Save it as UTF-8.");
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return "utf-8";
}

/** `firstLine` is the line of the file on which these bytes start. */
export function decodeUtf8(bytes: Buffer, name: string, firstLine = 1): string {
  if (isUtf8(bytes)) return bytes.toString();
  let line = firstLine;
  for (let start = 0, end = bytes.indexOf(NEWLINE); end >= 0; line++) {
    if (!isUtf8(bytes.subarray(start, end))) break;
    start = end + 1;
    end = bytes.indexOf(NEWLINE, start);
  }
  throw InputError.at(`${name}:${line}`, "is not valid UTF-8. Save the file as UTF-8.");
}

export function brokenUtf16(name: string): InputError {
  return InputError.at(name, "starts as UTF-16 but is broken or cut short. Save it as UTF-8.");
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Text as people save it: UTF-8 or UTF-16, with or without a byte-order mark, perhaps gzipped. */
export function decodeText(
  bytes: Uint8Array,
  name = "text",
  mostBytes: number = limits.textBytes,
): string {
  if (bytes.length > mostBytes) throw tooLarge(name, mostBytes);
  const plain = isGzip(bytes) ? gunzip(bytes, name, mostBytes) : asBuffer(bytes);
  const encoding = detectEncoding(plain, name);
  if (encoding === "utf-8") return decodeUtf8(plain, name).replace(/^\uFEFF+/, "");
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(plain);
  } catch {
    throw brokenUtf16(name);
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
