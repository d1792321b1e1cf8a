import { type Document, isScalar, type Scalar, visit, type YAMLSeq } from "yaml";
import type { YamlFault } from "./limits.ts";

const COMMENT = /[ \t]*(#.*)/y;
/** What follows a `#` in a text or a pattern, as in `#{n}`, `# {n}`, `# 12`, `# ##` and `Room #`. */
const TEMPLATE = /^#( *\{[a-z][\w.]*\}|[\d#?^ -]*$)/i;
/** Digits around a comma, as in `1,299.00` and `19,90`. */
const DIGIT_GROUPS = /(?<![\d.])[1-9]\d{0,2},\d{2,3}(?!\d)/;
/** In a list without spaces, these are more likely two numbers than one. */
const TWO_NUMBERS = /^-?\d+,[1-9]\d*(\.\d)?$/;
const LONGEST_SHOWN = 60;
const QUOTE_IT = "Put the whole text in quotes";

/** Where YAML would drop or split what may be text, or an alias leads nowhere. In file order. */
export function faultsOf(document: Document, source: string): YamlFault[] {
  const faults: YamlFault[] = [];
  const aliased = new Set<unknown>();
  const scalars: Scalar[] = [];
  visit(document, {
    Scalar: (_, scalar) => void scalars.push(scalar),
    Seq: (_, list) => void faults.push(...splitNumbers(list, source)),
    Alias(_, alias, ancestors) {
      const anchored = alias.resolve(document);
      aliased.add(anchored);
      if (anchored && !ancestors.includes(anchored)) return;
      const cause = anchored ? "stands inside its own anchor" : "has no anchor before it";
      faults.push({
        offset: alias.range?.[0] ?? 0,
        cause: `the alias *${alias.source} ${cause}. If it is text, put it in quotes.`,
      });
    },
  });
  for (const scalar of scalars) {
    const [start = 0, end = 0] = scalar.range ?? [];
    const cut = cutOff(scalar, source, end);
    if (cut) {
      const cause = `"${cut.slice(0, LONGEST_SHOWN)}" would be dropped, since # starts a comment. ${QUOTE_IT}, or move the comment to a line of its own.`;
      faults.push({ offset: end, cause });
    } else if (scalar.tag === "!" || (scalar.anchor && !aliased.has(scalar))) {
      const mark = scalar.anchor ? `&${scalar.anchor.slice(0, LONGEST_SHOWN)}` : "!";
      const cause = `"${mark}" would be dropped, since & starts an anchor and ! a tag. ${QUOTE_IT}.`;
      faults.push({ offset: start, cause });
    }
  }
  return faults.sort((a, b) => a.offset - b.offset);
}

/** Where a comma in brackets parts two items, though it reads like a part of one number. */
function splitNumbers({ flow, items }: YAMLSeq, source: string): YamlFault[] {
  if (!flow) return [];
  const ranges = items.flatMap((item) =>
    isScalar(item) && item.type === "PLAIN" && item.range ? [item.range] : [],
  );
  const isSpaced = ranges.some(([, end]) => source.startsWith(", ", end));
  return ranges.flatMap(([start, end], index) => {
    const next = ranges[index + 1];
    if (next?.[0] !== end + 1) return [];
    const text = source.slice(start, next[1]);
    if (!DIGIT_GROUPS.test(text) || (!isSpaced && TWO_NUMBERS.test(text))) return [];
    const cause = `"${text.slice(0, LONGEST_SHOWN)}" would be split at its comma. ${QUOTE_IT}, or put a space after the comma for two items.`;
    return { offset: start, cause };
  });
}

/** The comment after an unquoted value, if it reads like the rest of that value. */
function cutOff({ type, value }: Scalar, source: string, end: number): string | undefined {
  COMMENT.lastIndex = end;
  const comment = type === "PLAIN" ? COMMENT.exec(source)?.[1]?.trimEnd() : undefined;
  if (comment === undefined) return undefined;
  if (typeof value === "number" || typeof value === "boolean")
    return /^#( *\{[a-z][\w.]*\}|\d+$)/i.test(comment) ? comment : undefined;
  return !/^#\s/.test(comment) || TEMPLATE.test(comment) ? comment : undefined;
}
