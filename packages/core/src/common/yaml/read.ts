import { stripComments } from "jsonc-parser";
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isSeq,
  parseAllDocuments,
  visit,
  type YAMLError,
} from "yaml";
import { z } from "zod";
import { InputError, messageOf } from "../input-error.ts";
import { faultsOf } from "./faults.ts";
import { findExcess, type YamlFault, yamlLimits } from "./limits.ts";

/**
 * Reads YAML, or JSON as the YAML that it is. Undefined for an empty text. Throws `InputError` under
 * the line, and under the file's `name` if there is one. So does `check`, for a field that is wrong.
 */
export function readYaml(text: string, name?: string, check?: (value: unknown) => void): unknown {
  const lines = text.replace(/\r\n?/g, "\n");
  // In YAML, `//` is plain text, as in an unquoted address. So only JSON loses such comments.
  const stripped = stripComments(lines, " ");
  const isJson = /^\s*\{\s*"/.test(stripped);
  const source = isJson ? stripped : lines;
  const placeOf = (offset: number): string =>
    `${name ? `${name}:` : "line "}${source.slice(0, offset).split("\n").length}`;
  const refuse = (fault: YamlFault | undefined): void => {
    if (fault) throw InputError.at(placeOf(fault.offset), fault.cause);
  };

  refuse(findExcess(source));
  const documents = parseAllDocuments(source, {
    merge: true,
    stringKeys: true,
    prettyErrors: false,
  });
  for (const document of documents) {
    // A comment that cuts a text short is also the cause of any bracket that it leaves open.
    const errors = [...document.errors, ...document.warnings].slice(0, 1).map(faultOf);
    refuse([...faultsOf(document, source), ...errors][0]);
  }
  const [document, second] = documents.filter(
    ({ contents }) => contents && (isCollection(contents) || contents.toString() !== "null"),
  );
  if (!document) return undefined;
  refuse(
    second && { offset: second.range[0], cause: "a second document starts here. Keep only one." },
  );

  keepAsTyped(document, isJson);
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: yamlLimits.aliases });
  } catch (error) {
    throw InputError.at(name ?? "YAML", `${messageOf(error)}.`);
  }
  try {
    check?.(value);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.problems.map(({ field, message }) => {
        const offset = offsetOf(field, document.contents, []);
        return { field: offset === undefined ? field : `${placeOf(offset)}: ${field}`, message };
      }),
    );
  }
  return value;
}

/** What the parser makes of text such as `Status: done`, `"Save" it`, `@ann` and `{{pin}}`. */
const UNQUOTED_TEXT: readonly YAMLError["code"][] = [
  "BAD_SCALAR_START",
  "BLOCK_AS_IMPLICIT_KEY",
  "NON_STRING_KEY",
  "TAG_RESOLVE_FAILED",
  "UNEXPECTED_TOKEN",
];

function faultOf({ code, message, pos: [offset] }: YAMLError): YamlFault {
  const isText = UNQUOTED_TEXT.includes(code);
  return { offset, cause: `${message}.${isText ? " If this is text, put it in quotes." : ""}` };
}

/**
 * Only a value that would be written back letter for letter becomes a number or a boolean. The rest,
 * such as `02134`, `19.90` and `True`, stays text, and a setting that wants a number converts it.
 */
function keepAsTyped(document: Document, isJson: boolean): void {
  visit(document, {
    Scalar(position, scalar) {
      const { value, source, tag } = scalar;
      if (tag || !source || !["number", "boolean", "object"].includes(typeof value)) return;
      // A list has no use for an empty item, whereas a setting may be meant to be empty.
      const isEmpty = ["null", "~"].includes(source) && (isJson || typeof position !== "number");
      const isExact =
        value !== null &&
        String(value) === source &&
        Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER;
      if (!isEmpty && !isExact) scalar.value = source;
    },
  });
}

/** Where a field such as `tasks[0].check` stands, or else the nearest group around it. */
function offsetOf(field: string, node: unknown, path: (string | number)[]): number | undefined {
  const members = [
    ...(isMap(node) ? node.items.map(({ key, value }) => [String(key), key, value] as const) : []),
    ...(isSeq(node) ? node.items.map((item, index) => [index, item, item] as const) : []),
  ];
  for (const [key, start, value] of members) {
    const own = z.core.toDotPath([...path, key]);
    if (isNode(start) && field.startsWith(own) && /^($|[.[])/.test(field.slice(own.length)))
      return offsetOf(field, value, [...path, key]) ?? start.range?.[0];
  }
  return undefined;
}
