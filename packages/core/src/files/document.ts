import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { stripComments } from "jsonc-parser";
import { CST, isCollection, Lexer, LineCounter, Parser, parseAllDocuments, visit } from "yaml";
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

/** JSON is read as the YAML that it is, so trailing commas pass. */
export function parseDocument(text: string, name: string): unknown {
  const source = withoutJsonComments(text.replace(/\r\n?/g, "\n"));
  refuseExcess(source, name);
  const lineCounter = new LineCounter();
  const errorAt = (offset: number, cause: string): InputError =>
    InputError.at(`${name}:${lineCounter.linePos(offset).line}`, cause);

  const documents = parseAllDocuments(source, { lineCounter, merge: true, prettyErrors: false });
  for (const { errors, warnings } of documents) {
    const [problem] = [...errors, ...warnings];
    if (!problem) continue;
    const [offset] = problem.pos;
    const line = source.split("\n")[lineCounter.linePos(offset).line - 1] ?? "";
    throw errorAt(offset, pastingFault(line) ?? `${problem.message}.`);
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

/** What copying from a page leaves behind, which the parser's own message would not name. */
function pastingFault(line: string): string | undefined {
  if (line.startsWith("```")) return "is a Markdown fence. Keep only what is inside it.";
  if (/(^|[:-]) *\u00A0/.test(line)) return "has a no-break space. Type a plain one in its place.";
  return undefined;
}

/** In YAML, `//` is plain text, as in an unquoted address. So only JSON loses such comments. */
function withoutJsonComments(text: string): string {
  const stripped = stripComments(text, " ");
  return /^\s*\{\s*"/.test(stripped) ? stripped : text;
}

/** The YAML library recurses, and is quadratic in keys and aliases, so count them first. */
function refuseExcess(source: string, name: string): void {
  const lineCounter = new LineCounter();
  const parser = new Parser(lineCounter.addNewLine);
  const refuse = (cause: string): never => {
    throw InputError.at(`${name}:${lineCounter.lineStarts.length + 1}`, cause);
  };
  let tokens = 0;
  let aliases = 0;
  for (const lexeme of new Lexer().lex(source)) {
    Array.from(parser.next(lexeme));
    // Besides its collections, the stack holds the document and the current scalar.
    if (parser.stack.length > limits.nesting + 2) {
      refuse(`is nested deeper than the limit of ${limits.nesting} levels.`);
    }
    if (++tokens > limits.documentTokens) {
      refuse(`is longer than the limit of ${limits.documentTokens} tokens.`);
    }
    if (CST.tokenType(lexeme) === "alias" && ++aliases > limits.documentAliases) {
      refuse(`has more than the limit of ${limits.documentAliases} aliases.`);
    }
  }
}
