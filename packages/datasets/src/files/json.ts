import { isUtf8 } from "node:buffer";
import { type Fields, InputError } from "@tandem/core/common";
import { excerpt, throwSyntaxError } from "./json-syntax.ts";
import { describeBytes, limits } from "./limits.ts";
import type { Batches, FileRecord } from "./record.ts";
import { asUtf8, type Chunks } from "./streams.ts";
import { brokenUtf8 } from "./text.ts";

const NEWLINE = 0x0a;
const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_LIST = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
/** White space, commas, and the bytes of a byte-order mark, which joined files hold midway. */
const BETWEEN_RECORDS = new Set([0x09, 0x0d, SPACE, COMMA, 0xef, 0xbb, 0xbf]);

/** Whole numbers this long lose digits as doubles, and ids do get this long. */
const LONG_NUMBER = /:\s*\d{16}/;
const LONG_ID = /(?<!\\)("(?:episode|episode_id|id)"\s*:\s*)(\d{16,})(?=\s*[,}])/g;

/** The file is JSON, but a list of something other than objects. */
export class NotRecordsError extends InputError {}

/**
 * Cuts JSON Lines, concatenated objects or arrays of objects into records. It only finds where
 * each ends, and leaves parsing to `JSON.parse`, which no streaming parser comes near in speed.
 */
export class JsonSplitter {
  private line = 1;
  private recordLine = 1;
  private listLine: number | undefined;
  private parts: Buffer[] = [];
  private partBytes = 0;
  private depth = 0;
  private inString = false;
  private escaped = false;
  private previous = 0;
  /** Until a line proves to be something other than one record. */
  private isJsonLines = true;

  constructor(private readonly name: string) {}

  *push(chunk: Buffer): Generator<FileRecord> {
    let start = this.depth > 0 ? 0 : this.findStart(chunk, 0);
    const lastNewline = chunk.lastIndexOf(NEWLINE);
    while (start < chunk.length) {
      if (this.isJsonLines && this.depth === 0 && start < lastNewline) {
        const newline = chunk.indexOf(NEWLINE, start);
        const fields = this.parseLine(chunk, start, newline);
        if (fields) {
          yield this.record(fields);
          start = this.findStart(chunk, newline);
          continue;
        }
        this.isJsonLines = false;
      }
      const end = this.findEnd(chunk, start);
      const isWhole = this.depth === 0 && this.parts.length === 0;
      if (!isWhole) this.parts.push(chunk.subarray(start, end));
      this.partBytes += end - start;
      if (this.partBytes > limits.recordBytes) {
        throw this.error(
          `this record is larger than the limit of ${describeBytes(limits.recordBytes)}.`,
        );
      }
      if (this.depth > 0) return;
      const text = isWhole ? this.decode(chunk, start, end) : this.decode(this.takeBytes());
      this.partBytes = 0;
      yield this.record(this.parse(text));
      start = this.findStart(chunk, end);
    }
  }

  end(): void {
    if (this.depth > 0) throw this.error("broken JSON: the file ends inside this record.");
    if (this.listLine !== undefined) {
      throw this.error("broken JSON: the file ends before this list is closed.", this.listLine);
    }
  }

  private findStart(chunk: Buffer, from: number): number {
    for (let index = from; index < chunk.length; index++) {
      const byte = chunk[index] ?? 0;
      if (byte === OPEN_OBJECT) {
        this.recordLine = this.line;
        this.previous = COMMA;
        return index;
      }
      if (byte === NEWLINE) this.line++;
      else if (byte === OPEN_LIST && this.listLine === undefined) this.listLine = this.line;
      else if (byte === CLOSE_LIST && this.listLine !== undefined) this.listLine = undefined;
      else if (!BETWEEN_RECORDS.has(byte)) {
        const found = excerpt(chunk.toString("utf8", index, index + 100), 0);
        const { problems } = this.error(`expected a JSON object, but found ${found}.`, this.line);
        throw this.listLine === undefined
          ? new InputError(problems)
          : new NotRecordsError(problems);
      }
    }
    return chunk.length;
  }

  /** The index after the record's last byte, or the chunk's length when the record goes on. */
  private findEnd(chunk: Buffer, from: number): number {
    let index = from;
    while (index < chunk.length) {
      if (this.inString) {
        index = this.skipString(chunk, index);
        continue;
      }
      const byte = chunk[index++] ?? 0;
      if (byte === QUOTE) this.inString = true;
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) this.open();
      else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && --this.depth === 0) break;
      else if (byte === NEWLINE) this.line++;
      if (byte > SPACE) this.previous = byte;
    }
    return index;
  }

  private skipString(chunk: Buffer, from: number): number {
    let index = this.escaped ? from + 1 : from;
    for (; index < chunk.length; index++) {
      const byte = chunk[index];
      if (byte === QUOTE) {
        this.inString = this.escaped = false;
        return index + 1;
      }
      if (byte === BACKSLASH) index++;
      else if (byte === NEWLINE) {
        throw this.error("broken JSON: the line ends inside a string.", this.line);
      }
    }
    this.escaped = index > chunk.length;
    return chunk.length;
  }

  private open(): void {
    // Without this, one line that lacks its last brace would swallow the rest of the file.
    const expectsValue =
      this.previous === COMMA || this.previous === COLON || this.previous === OPEN_LIST;
    if (!expectsValue && this.line > this.recordLine) {
      throw this.error(
        `broken JSON: a closing bracket or a comma is missing by line ${this.line}.`,
      );
    }
    if (++this.depth > limits.nesting) {
      throw this.error(`this record is nested deeper than the limit of ${limits.nesting} levels.`);
    }
  }

  /** Only a replacement character can hide invalid bytes, so most records need no check. */
  private decode(bytes: Buffer, start = 0, end = bytes.length): string {
    const text = bytes.toString("utf8", start, end);
    if (!text.includes("\uFFFD") || isUtf8(bytes.subarray(start, end))) return text;
    throw brokenUtf8(bytes.subarray(start, end), this.name, this.recordLine);
  }

  /** Spares looking at every byte. Whatever is wrong with the line, that slower way will say. */
  private parseLine(chunk: Buffer, start: number, end: number): Fields | undefined {
    if (end - start > limits.recordBytes) return undefined;
    try {
      const fields = parseExactly(this.decode(chunk, start, end));
      return fitsDepth(fields, limits.nesting) ? fields : undefined;
    } catch {
      return undefined;
    }
  }

  private record(fields: Fields): FileRecord {
    return { fields, place: `${this.name}:${this.recordLine}` };
  }

  private parse(text: string): Fields {
    try {
      return parseExactly(text);
    } catch (error) {
      return throwSyntaxError(text, this.name, this.recordLine, error);
    }
  }

  /** Keeps no reference, so that a large record's bytes can be freed while it is parsed. */
  private takeBytes(): Buffer {
    const parts = this.parts;
    this.parts = [];
    return Buffer.concat(parts);
  }

  private error(cause: string, line = this.recordLine): InputError {
    return InputError.at(`${this.name}:${line}`, cause);
  }
}

function parseExactly(text: string): Fields {
  return JSON.parse(LONG_NUMBER.test(text) ? text.replace(LONG_ID, '$1"$2"') : text);
}

function fitsDepth(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (levels === 0) return false;
  if (Array.isArray(value)) return value.every((item) => fitsDepth(item, levels - 1));
  for (const key in value) if (!fitsDepth(Reflect.get(value, key), levels - 1)) return false;
  return true;
}

export async function* jsonRecords(chunks: Chunks, name: string): Batches {
  const splitter = new JsonSplitter(name);
  for await (const chunk of asUtf8(chunks, name)) yield splitter.push(chunk);
  splitter.end();
}

export function parseJsonRecords(text: string, name: string): FileRecord[] {
  const splitter = new JsonSplitter(name);
  const records = [...splitter.push(Buffer.from(text))];
  splitter.end();
  return records;
}
