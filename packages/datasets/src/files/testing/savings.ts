import { gzipSync } from "node:zlib";
import type { Contents } from "./scratch.ts";

const utf16 = (text: string): Buffer => Buffer.from(text, "utf16le");

/** The ways in which one text reaches the disk. */
export const savings: [name: string, save: (text: string) => Contents][] = [
  ["a byte-order mark", (text) => `\uFEFF${text}`],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["blank lines", (text) => `\n${text.replaceAll("\n", "\n  \n")}`],
  ["no last newline", (text) => text.trimEnd()],
  ["UTF-16", (text) => utf16(`\uFEFF${text}`)],
  ["big-endian UTF-16", (text) => utf16(`\uFEFF${text}`).swap16()],
  ["gzip", (text) => gzipSync(text)],
  ["gzipped UTF-16", (text) => gzipSync(utf16(`\uFEFF${text}`))],
];
