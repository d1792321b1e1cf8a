import { InputError, messageOf } from "@tandem/core/common";
import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";

const LONGEST_EXCERPT = 24;

/** `JSON.parse` seldom says where it failed, so a slower parser finds the line. */
export function throwSyntaxError(
  text: string,
  name: string,
  firstLine: number,
  error: unknown,
): never {
  const refuse = (line: number, cause: string): never => {
    throw InputError.at(`${name}:${firstLine + line}`, `broken JSON: ${cause}.`);
  };
  const onError = (code: ParseErrorCode, offset: number, _length: number, line: number): never => {
    const cause = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    return refuse(line, `${cause} at ${excerpt(text, offset)}`);
  };
  visit(text, { onError }, { disallowComments: true });
  return refuse(0, messageOf(error));
}

export function excerpt(text: string, offset: number): string {
  const [line = ""] = text.slice(offset, offset + LONGEST_EXCERPT).split(/[\r\n]/);
  return line ? `\`${line.replace(/\p{Cc}/gu, "?")}\`` : "the end of the line";
}
