import { CST, Lexer, Parser } from "yaml";

/** Of an experiment or a suite. docs/reference/recipes.md lists them. */
export const yamlLimits = {
  bytes: 2 ** 20,
  tokens: 50_000,
  /** Uses of aliases, weighted by what each expands to. */
  aliases: 100,
  nesting: 64,
} as const;

export interface YamlFault {
  offset: number;
  cause: string;
}

/** The YAML library recurses, and is quadratic in keys and aliases, so these are counted first. */
export function findExcess(source: string): YamlFault | undefined {
  const parser = new Parser();
  const fault = (cause: string): YamlFault => ({ offset: parser.offset, cause });
  let tokens = 0;
  let aliases = 0;
  for (const lexeme of new Lexer().lex(source)) {
    Array.from(parser.next(lexeme));
    // Besides its collections, the stack holds the document and the current scalar.
    if (parser.stack.length > yamlLimits.nesting + 2)
      return fault(`is nested deeper than the limit of ${yamlLimits.nesting} levels.`);
    if (++tokens > yamlLimits.tokens)
      return fault(`is longer than the limit of ${yamlLimits.tokens} tokens.`);
    if (CST.tokenType(lexeme) === "alias" && ++aliases > yamlLimits.aliases)
      return fault(`has more than the limit of ${yamlLimits.aliases} aliases.`);
  }
  return undefined;
}
