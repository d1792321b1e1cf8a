import { at } from "@tandem/core/common";
import { type MapSkill, overlapOf } from "@tandem/core/learning";
import type { Entry } from "./entries.ts";
import type { Plan } from "./plan.ts";
import type { Cover } from "./request.ts";
import { choiceOf, type Hop, rowOf } from "./routes.ts";

/** Two lists show one record if they share so much of its texts. */
const SAME_RECORD = 0.75;

/** One thing that a request may mean. */
export interface Candidate extends Plan {
  skill: MapSkill;
  hops: Hop[];
  entries: Entry[][];
  /** In words' worth: what it accounts for, less what it does unasked. */
  score: number;
  cover: Cover;
  /** What its rows account for. */
  record: Cover;
  /** How clearly the request names what is done, and not only its record. From 0 to 1. */
  evidence: number;
}

export const lastOf = (hops: readonly Hop[]): Hop => at(hops, hops.length - 1);

/** The last hop at which something else could have been done. A dialog's button only confirms it. */
export function deciderOf(hops: readonly Hop[]): Hop {
  const decides = ({ link, screen }: Hop): boolean =>
    !link.form && screen.links.some((other) => other !== link && !other.form);
  const found = hops.findLast(decides) ?? lastOf(hops);
  return (found.link.isRecord && hops[hops.indexOf(found) + 1]) || found;
}

/** What a candidate does, in the app's words and without its record. */
export function summaryOf({ skill, hops, entries }: Candidate): string {
  const { link } = deciderOf(hops);
  const chosen = link.form ? "" : choiceOf(link);
  const name = skill.name.includes(chosen) ? skill.name : `${skill.name} ${chosen}`;
  const fields = entries
    .flat()
    .map(({ field: { target, kind }, text }) =>
      [...new Set([target.captions.at(-1), kind === "picker" ? text : target.name])]
        .join(" ")
        .trim(),
    );
  return [name, ...fields].join(", ");
}

const rowsOf = ({ hops }: Candidate): string[] =>
  hops.flatMap(({ link, sought }) => sought?.text ?? (link.target.by === "row" ? rowOf(link) : []));

function optionOf({ hops, skill }: Candidate): string {
  const { link } = lastOf(hops);
  const isFixed = link.form || link.target.role === "button" || skill.name.includes(choiceOf(link));
  return isFixed ? "" : choiceOf(link);
}

const enteredBy = ({ entries }: Candidate): string[] =>
  entries.flat().map(({ field, text }) => `${field.target.name} ${text}`);

const isWithin = (some: readonly string[], all: readonly string[]): boolean =>
  overlapOf(some, all) === 1 ||
  (some.length > 0 &&
    some.filter((text) => all.includes(text)).length >= SAME_RECORD * some.length);

/** Whether the second would leave the data as the first does, or do a part of that. */
export function areSame(a: Candidate, b: Candidate): boolean {
  return (
    a.skill.result === b.skill.result &&
    a.leavesOn === b.leavesOn &&
    optionOf(a) === optionOf(b) &&
    isWithin(enteredBy(b), enteredBy(a)) &&
    (isWithin(rowsOf(a), rowsOf(b)) || isWithin(rowsOf(b), rowsOf(a)))
  );
}
