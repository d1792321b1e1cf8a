import { at, sum } from "@tandem/core/common";
import { softmax } from "../../encoder/vectors.ts";
import type { Candidate } from "./candidate.ts";
import { ENTRY } from "./entries.ts";
import { fitOf } from "./intent.ts";
import { joined, type Request } from "./request.ts";
import type { Reading } from "./score.ts";
import { type Value, valuesOf } from "./values.ts";

/** A lead of this many words' worth makes a reading e times as likely. */
const TEMPERATURE = 0.25;
/** A job that the map lacks would account for this much of the record and the typed texts, and of the rest. */
const NONE = { given: 0.8, rest: 0.25, namesLeft: 0.2, base: -0.4, question: 3 };
/** A word that is covered less than this is left over. */
const COVERED = 0.3;
/** In words' worth. With more left over, the request asks for more than the plan does. */
const MOST_LEFT = 4;
/** Evidence from the first figure on starts to count, and from the second on is enough. */
const EVIDENCE = [0.2, 0.5] as const;
/** What is left of the confidence for each unused value, and for each word's worth of guessing at fields. */
const UNUSED = 0.55;
const GUESS = 0.4;
/** A plan acts on one record and tests nothing, so it cannot obey these, unless its control is named so. */
export const QUANTIFIERS = /^(all|every|everything|each|both|except|unless|if|otherwise)$/;
const NEGATORS = /^(not|never|without|cannot|dont)$|n['’]t$/i;

/** The score of "a job that the map lacks". */
export function scoreOfNone(
  { hops, record, cover, entries }: Candidate,
  { request, intent }: Reading,
): number {
  const typed = entries
    .flat()
    .flatMap(({ field, places }) =>
      field.kind === "text" || field.options.length > 12 ? places : [],
    );
  const given =
    NONE.given *
    request.worth(
      joined(
        record,
        cover.map((amount, place) => (typed.includes(place) ? amount : 0)),
      ),
    );
  const names = cover.map((amount, place) =>
    amount < COVERED ? at(request.words, place).value : 0,
  );
  return sum([
    given,
    NONE.rest * (request.total - given),
    NONE.namesLeft * request.worth(names),
    NONE.question * intent.changesNothing,
    NONE.base,
    // Any job would have to search for that record.
    -sum(hops.map(({ sought, cost }) => (sought ? cost : 0))),
  ]);
}

/** A value that the candidate should have used, and has not: or a name of which its record has only a part. */
function isUnused(
  { isQuoted, type, places, first }: Value,
  { cover, record, skill, entries }: Candidate,
  request: Request,
): boolean {
  const left = places.filter(
    (place) => at(cover, place) < COVERED && at(request.weights, place) > 0.8,
  );
  const isName = (token: number): boolean =>
    token > 0 && /^[\p{Lu}\d]/u.test(at(request.sentence.tokens, token).text);
  const mustBeUsed =
    isQuoted ||
    type !== "text" ||
    (isName(first) &&
      (skill.kind === "delete" || (skill.kind === "create" && entries.flat().length > 0)));
  if (left.length === places.length) return mustBeUsed;
  return (
    places.length <= 3 &&
    left.some((place) => isName(at(request.words, place).token)) &&
    places.some((place) => at(record, place) > COVERED)
  );
}

const switches = ({ leavesOn, entries }: Candidate): boolean =>
  leavesOn !== undefined || entries.flat().some(({ field }) => field.kind === "toggle");

/** Whether the request says not to do what the candidate does. Any "not" rules out deleting. */
function isRuledOut(candidate: Candidate, request: Request): boolean {
  const { cover, skill } = candidate;
  const { tokens } = request.sentence;
  return request.words.some(({ token, value }, place) => {
    if (!NEGATORS.test(at(tokens, token).text) || value > 0.5 || at(cover, place) > 0.5)
      return false;
    const next = request.words.findIndex((word) => word.token > token);
    return skill.kind === "delete" || (!switches(candidate) && (cover[next] ?? 0) > COVERED);
  });
}

/** Whether the request goes beyond the candidate, as "and then send it" or "all of them" do. */
function asksForMore(candidate: Candidate, { request, closing }: Reading): boolean {
  const { cover, skill } = candidate;
  const objects = request.words.flatMap(({ token }, place) =>
    token > (request.lastClause?.first ?? 0) && at(request.weights, place) > 0.5 ? place : [],
  );
  const isOfSameThing = objects.length === 0 || objects.some((place) => at(cover, place) > 0.5);
  // "Please change it" only says again what the clauses before it meant, and "Do not send it" adds no job.
  const restates =
    closing !== undefined &&
    Math.max(
      fitOf(closing, skill.kind),
      closing.refrains,
      switches(candidate) && isOfSameThing ? Math.abs(closing.direction) : 0,
    ) > 0.5;
  const isBeyond = request.words.some((word, place) => {
    const isVerb =
      !restates &&
      word.token === request.lastClause?.first &&
      word.value < 0.5 &&
      at(request.weights, place) > 0.3;
    return isVerb
      ? at(cover, place) < 0.1
      : request.has(word) && QUANTIFIERS.test(word.text) && at(cover, place) < 0.8;
  });
  return isBeyond || request.worth(cover.map((amount) => Number(amount < COVERED))) > MOST_LEFT;
}

/** That the first of some candidates, which differ in what they would do, is what the request asks for. */
export function confidenceIn(candidates: readonly Candidate[], reading: Reading): number {
  const { request } = reading;
  const best = at(candidates, 0);
  const scores = [...candidates.map(({ score }) => score), scoreOfNone(best, reading)];
  const unused = valuesOf(request).filter((value) => isUnused(value, best, request));
  const guesses = sum(best.entries.flat().map(({ cost }) => Math.max(0, cost - ENTRY)));
  const [least, enough] = EVIDENCE;
  const isNamed = Math.min(1, Math.max(0, best.evidence - least) / (enough - least));
  const lead = at(softmax(scores.map((score) => score / TEMPERATURE)), 0);
  if (asksForMore(best, reading) || isRuledOut(best, request)) return 0;
  // "Remove the kettle from order 7" does not remove the order.
  if (best.skill.kind === "delete" && unused.length > 0) return 0;
  return lead * isNamed * UNUSED ** unused.length * GUESS ** guesses;
}
