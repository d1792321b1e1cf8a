import { type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { InputError, messageOf } from "../common/index.ts";

const LONGEST_EXCERPT = 24;

/** `JSON.parse` seldom says where it failed, so a slower parser finds the line. */
export function syntaxError(
  text: string,
  name: string,
  firstLine: number,
  error: unknown,
): InputError {
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: true });
  const [first] = errors;
  if (!first) return InputError.at(`${name}:${firstLine}`, `broken JSON: ${messageOf(error)}.`);

  const line = firstLine + text.slice(0, first.offset).split("\n").length - 1;
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  return InputError.at(
    `${name}:${line}`,
    `broken JSON: ${cause} at ${excerpt(text, first.offset)}.`,
  );
}

export function excerpt(text: string, offset: number): string {
  const [line = ""] = text.slice(offset, offset + LONGEST_EXCERPT).split(/[\r\n]/);
  return line ? `\`${line.replace(/\p{Cc}/gu, "?")}\`` : "the end of the line";
}
