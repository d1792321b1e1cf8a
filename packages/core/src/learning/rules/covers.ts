import { type Rule, rulesFor } from "../../agents/index.ts";
import { wordsOf } from "../../common/index.ts";
import type { Findings } from "./findings.ts";

/** With fewer words, a phrase fits more. */
const isBroader = (phrase: string, than: string): boolean =>
  wordsOf(phrase).every((word) => wordsOf(than).includes(word));

/** Whether whatever breaks a suggestion, on the tasks that it was mined from, breaks `rule` too. */
export function covers(
  rule: Rule,
  { rule: other, tasks }: Pick<Findings, "rule" | "tasks">,
): boolean {
  return (
    rule.kind !== "note" &&
    isBroader(rule.target, other.target) &&
    (rule.kind === "never" || (other.kind === "before" && isBroader(rule.first, other.first))) &&
    tasks.every((task) => rulesFor([rule], task).length > 0)
  );
}
