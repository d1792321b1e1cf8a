import { type Document, type Scalar, visit } from "yaml";
import type { Fault } from "./limits.ts";

const COMMENT = /[ \t]*(#.*)/y;
/** What follows a `#` in a text or a pattern, as in `#{n}`, `# {n}`, `# 12`, `# ##` and `Room #`. */
const TEMPLATE = /^#( *\{[a-z][\w.]*\}|[\d#?^ -]*$)/i;
const LONGEST_SHOWN = 60;
const QUOTE_IT = "Put the whole text in quotes";

/** Where YAML would drop a part of what may be text, or an alias leads nowhere. In file order. */
export function faultsOf(document: Document, source: string): Fault[] {
  const faults: Fault[] = [];
  const aliased = new Set<unknown>();
  const scalars: Scalar[] = [];
  visit(document, {
    Scalar: (_, scalar) => void scalars.push(scalar),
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

/** The comment after an unquoted value, if it reads like the rest of that value. */
function cutOff({ type, value }: Scalar, source: string, end: number): string | undefined {
  COMMENT.lastIndex = end;
  const comment = type === "PLAIN" ? COMMENT.exec(source)?.[1]?.trimEnd() : undefined;
  if (comment === undefined) return undefined;
  if (typeof value === "number" || typeof value === "boolean")
    return /^# *\{[a-z][\w.]*\}/i.test(comment) ? comment : undefined;
  return !comment.startsWith("# ") || TEMPLATE.test(comment) ? comment : undefined;
}
