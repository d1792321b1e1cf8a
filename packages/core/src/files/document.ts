import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { CST, isCollection, LineCounter, Parser, parseAllDocuments, visit } from "yaml";
import { InputError, messageOf } from "../common/index.ts";
import { limits } from "./limits.ts";
import { explainPathError } from "./system-error.ts";
import { decodeText } from "./text.ts";

/** Reads a small YAML or JSON file, such as an experiment. */
export async function readDocument(path: string): Promise<unknown> {
  // One byte past the limit is enough to refuse the file, and a pipe has no size to ask for.
  const bytes = await buffer(createReadStream(path, { end: limits.documentBytes })).catch(
    (error: unknown) => {
      throw explainPathError(path, error);
    },
  );
  return parseDocument(decodeText(bytes, path, limits.documentBytes), path);
}

/** JSON is read as the YAML that it is, so comments and trailing commas pass. */
export function parseDocument(text: string, name: string): unknown {
  const source = text.replace(/\r\n?/g, "\n");
  refuseDeepNesting(source, name);
  const lineCounter = new LineCounter();
  const errorAt = (offset: number, cause: string): InputError =>
    InputError.at(`${name}:${lineCounter.linePos(offset).line}`, cause);

  const documents = parseAllDocuments(source, { lineCounter, merge: true, prettyErrors: false });
  for (const { errors, warnings } of documents) {
    const [problem] = [...errors, ...warnings];
    if (problem) throw errorAt(problem.pos[0], `${problem.message}.`);
  }
  const [document, second] = documents.filter(
    ({ contents }) => contents && (isCollection(contents) || contents.toString() !== "null"),
  );
  if (!document) throw InputError.at(name, "is empty.");
  if (second) throw errorAt(second.range[0], "a second document starts here. Keep one in a file.");

  visit(document, {
    Alias(_, alias, ancestors) {
      const anchored = alias.resolve(document);
      if (anchored && !ancestors.includes(anchored)) return;
      const cause = anchored ? "stands inside its own anchor" : "has no anchor before it";
      throw errorAt(alias.range?.[0] ?? 0, `the alias *${alias.source} ${cause}.`);
    },
  });
  try {
    return document.toJS({ maxAliasCount: limits.documentAliases });
  } catch (error) {
    throw InputError.at(name, `${messageOf(error)}.`);
  }
}

/** Checked on the syntax tree, which is built without recursion, before anything recurses. */
function refuseDeepNesting(source: string, name: string): void {
  const lineCounter = new LineCounter();
  const check = (token: CST.Token | null | undefined, depth: number): void => {
    if (!CST.isCollection(token)) return;
    if (depth > limits.nesting) {
      const { line } = lineCounter.linePos(token.offset);
      throw InputError.at(`${name}:${line}`, `is nested deeper than ${limits.nesting} levels.`);
    }
    for (const { key, value } of token.items) {
      check(key, depth + 1);
      check(value, depth + 1);
    }
  };
  for (const token of new Parser(lineCounter.addNewLine).parse(source)) {
    if (token.type === "document") check(token.value, 1);
  }
}
