import { isUtf8 } from "node:buffer";
import { JSONParser, TokenType } from "@streamparser/json";
import { errorCode, type Fields, InputError, messageOf } from "@tandem/core/common";
import { describeBytes, limits } from "./limits.ts";
import type { Batches, FileRecord } from "./record.ts";
import { asUtf8, type Chunks } from "./streams.ts";
import { brokenUtf8 } from "./text.ts";

/** With a byte-order mark, which joined files hold midway. */
const BETWEEN_RECORDS = new Set(Buffer.from(" \t\r\n,\uFEFF"));
/** Whole numbers this long lose digits as doubles, and ids do get this long. */
const LONG_NUMBER = /:\s*\d{16}/;
const LONG_ID = /(?<!\\)("(?:episode|episode_id|id)"\s*:\s*)(\d{16,})(?=\s*[,}])/g;

/** The file is JSON, but a list of something other than objects. */
export class NotRecordsError extends InputError {}

/**
 * Reads JSON Lines, concatenated objects or arrays of objects. Where a record is not one whole line,
 * a streaming parser finds its end or its fault. That one's values go unused, as it drops U+FEFF.
 */
class JsonReader {
  private line = 1;
  private recordLine = 1;
  private listLine: number | undefined;
  private depth = 0;
  private parts: Buffer[] = [];
  private bytes = 0;
  private token = "";
  private readonly parser = new JSONParser({ separator: "", paths: ["$"] });

  constructor(private readonly name: string) {
    this.parser.onValue = () => {};
    this.parser.onToken = ({ token, value }) => {
      this.token = String(value);
      if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) this.depth--;
      if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) this.depth++;
      if (this.depth > limits.nesting)
        throw this.error(
          `this record is nested deeper than the limit of ${limits.nesting} levels.`,
        );
    };
  }

  *push(chunk: Buffer): Generator<FileRecord> {
    for (let rest = chunk; rest.length > 0; ) {
      const line = upTo("\n", rest);
      const isEnded = line.at(-1) === 0x0a;
      const whole = isEnded && this.depth === 0 && parseLine(line);
      if (whole) yield { fields: whole, place: `${this.name}:${this.line}` };
      else yield* this.stream(line);
      if (isEnded) this.line++;
      rest = rest.subarray(line.length);
    }
  }

  end(): void {
    if (this.depth > 0) throw this.error("broken JSON: the file ends inside this record.");
    if (this.listLine !== undefined)
      throw this.error("broken JSON: the file ends before this list is closed.", this.listLine);
  }

  private *stream(line: Buffer): Generator<FileRecord> {
    for (let rest = line; ; ) {
      if (this.depth === 0) rest = this.skipToRecord(rest);
      if (rest.length === 0) return;
      const part = upTo("}", rest);
      rest = rest.subarray(part.length);
      this.write(part);
      if (this.depth > 0) continue;
      const fields = parseExactly(Buffer.concat(this.parts.splice(0)));
      yield { fields, place: `${this.name}:${this.recordLine}` };
    }
  }

  private skipToRecord(bytes: Buffer): Buffer {
    [this.recordLine, this.bytes] = [this.line, 0];
    for (const [index, byte] of bytes.entries()) {
      const mark = String.fromCharCode(byte);
      if (mark === "{") return bytes.subarray(index);
      if (mark === "[" && this.listLine === undefined) this.listLine = this.line;
      else if (mark === "]" && this.listLine !== undefined) this.listLine = undefined;
      else if (!BETWEEN_RECORDS.has(byte)) {
        const found = excerpt(bytes.subarray(index));
        const { problems } = this.error(`expected a JSON object, but found ${found}.`);
        throw this.listLine ? new NotRecordsError(problems) : new InputError(problems);
      }
    }
    return Buffer.alloc(0);
  }

  private write(part: Buffer): void {
    this.parts.push(part);
    this.bytes += part.length;
    if (this.bytes > limits.recordBytes)
      throw this.error(
        `this record is larger than the limit of ${describeBytes(limits.recordBytes)}.`,
      );
    try {
      this.parser.write(part);
    } catch (error) {
      if (error instanceof InputError) throw error;
      if (errorCode(error) === "ERR_ENCODING_INVALID_ENCODED_DATA")
        throw brokenUtf8(`${this.name}:${this.line}`);
      // The parser gives a position for a bad character, and none for a misplaced token.
      const [, position] = /chunk position "(\d+)"/.exec(messageOf(error)) ?? [];
      if (!position && this.token === "{" && this.line > this.recordLine)
        throw this.error(
          `broken JSON: a closing bracket or a comma is missing by line ${this.line}.`,
        );
      const found = position ? part.subarray(Number(position)) : Buffer.from(this.token);
      throw this.error(`broken JSON: unexpected ${excerpt(found)}.`, this.line);
    }
  }

  private error(cause: string, line = this.recordLine): InputError {
    return InputError.at(`${this.name}:${line}`, cause);
  }
}

/** With the first such mark, or all if there is none. */
function upTo(mark: string, bytes: Buffer): Buffer {
  return bytes.subarray(0, bytes.indexOf(mark.charCodeAt(0)) + 1 || bytes.length);
}

function excerpt(bytes: Buffer): string {
  const [text] = bytes.toString("utf8", 0, 24).split(/[\r\n]/);
  return text ? `\`${text.replace(/\p{Cc}/gu, "?")}\`` : "end of the line";
}

/** Whatever is wrong with the line, the streaming parser will say. */
function parseLine(line: Buffer): Fields | undefined {
  try {
    const fields = line[0] === 0x7b && isUtf8(line) ? parseExactly(line) : undefined;
    return fitsDepth(fields, limits.nesting) ? fields : undefined;
  } catch {
    return undefined;
  }
}

function parseExactly(bytes: Buffer): Fields {
  const text = bytes.toString();
  return JSON.parse(LONG_NUMBER.test(text) ? text.replace(LONG_ID, '$1"$2"') : text);
}

function fitsDepth(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((item) => fitsDepth(item, levels - 1));
}

export async function* jsonRecords(chunks: Chunks, name: string): Batches {
  const reader = new JsonReader(name);
  for await (const chunk of asUtf8(chunks, name)) yield reader.push(chunk);
  reader.end();
}

export function parseJsonRecords(text: string, name: string): FileRecord[] {
  const reader = new JsonReader(name);
  const records = [...reader.push(Buffer.from(text))];
  reader.end();
  return records;
}
