import { sum } from "@tandem/core/common";
import { hasWords, type MapSkill } from "@tandem/core/learning";
import { type Candidate, deciderOf, lastOf } from "./candidate.ts";
import type { Entry } from "./entries.ts";
import { fitOf, type Intent } from "./intent.ts";
import { type Cover, joined, type Match, type Request, scaled } from "./request.ts";
import { choiceOf, type Hop, isSetting, type Route } from "./routes.ts";

/** In words' worth: a control that the request does not name, and one that works the other way. */
const UNNAMED = 1.5;
const DIRECTION = 0.8;
const WRONG_KIND = 1.2;
const BULK = 1;
/** A switch that is as the request wants it. It is likelier that another is meant. */
const ALREADY = 1;
/** A form that is sent as it stands. */
const UNFILLED = 0.4;
/** So surely must a request point the other way before a switch is left alone. */
const OPPOSED = -0.6;

/** A request, with what it is for. */
export interface Reading {
  request: Request;
  intent: Intent;
  /** Of its last clause, if it has several. */
  closing?: Intent;
  /** Which way a control's name points, as an intent's `direction` does. */
  directionOf(name: string): number;
}

/** The texts by which a skill is known, apart from its controls. */
const textsOf = ({ words, wordings, name }: MapSkill): string[] => [
  ...words,
  ...wordings,
  name.replace(/ \(.*\)$/, ""),
];

/** How much of the deciding control's name the request says, or else of what is known of its skill. */
function mentionOf(
  hops: readonly Hop[],
  skill: MapSkill,
  record: Cover,
  request: Request,
  loosely: boolean,
): number {
  const { link } = lastOf(hops);
  const labels =
    isSetting(link) && !hasWords(choiceOf(link))
      ? [...link.target.context, ...link.target.captions]
      : [];
  const names = hops.slice(hops.indexOf(deciderOf(hops))).map((hop) => choiceOf(hop.link));
  if (names.some((text) => request.match(text, true).isOpposite)) return 0;
  // "Approve" is not asked for by the record's status, "Awaiting approval".
  // Nor does "invoice" tell "Copy invoice" from "Void invoice".
  const subject = request.match(link.isOn === undefined ? skill.subject : "", false).cover;
  const taken = joined(record, subject).map((amount, place) => Number(place > 0 && amount > 0.5));
  const own = ({ cover, share }: Match): number =>
    (share * request.worth(cover, taken)) / (request.worth(cover) || 1);
  const ofName = (match: Match): number =>
    Math.max(own(match), request.clause.first > 0 || match.share > 0.95 ? 0.7 * match.share : 0);
  return Math.max(
    ...[...names, ...labels].map((text) => ofName(request.match(text, loosely))),
    ...textsOf(skill).map((text) => 0.8 * own(request.match(text, loosely))),
  );
}

/** Which way a route points. */
function directionOf(
  hops: readonly Hop[],
  skill: MapSkill,
  isFilled: boolean,
  reading: Reading,
): number {
  const { link, screen } = lastOf(hops);
  // A box on a record's page was seen with another record, and may be either way.
  if (screen.isOfRecord && link.target.role === "checkbox")
    return reading.intent.direction < -0.2 ? -1 : 1;
  if (link.isOn !== undefined) return link.isOn ? -1 : 1;
  if (skill.kind !== "change") return skill.kind === "create" ? 0.5 : -1;
  return isFilled ? 0 : reading.directionOf(choiceOf(deciderOf(hops).link));
}

function coverOf(
  { hops, cover }: Route,
  skill: MapSkill,
  entries: readonly Entry[],
  request: Request,
): Cover {
  const { link } = lastOf(hops);
  const told = textsOf(skill).map((text) => request.match(text, true));
  // A button that is only a sign is named by its classes.
  const classes = hasWords(choiceOf(link)) ? [] : link.target.hints;
  return joined(
    cover,
    ...told.map((match) => scaled(match.cover, 0.5 + 0.4 * match.share)),
    ...classes.map((hint) => scaled(request.match(hint, false).cover, 0.6)),
    scaled(request.match(skill.subject, true).cover, 0.8),
    ...entries.map((entry) => entry.cover),
  );
}

export function scored(
  route: Route,
  skill: MapSkill,
  entries: Entry[][],
  reading: Reading,
): Candidate {
  const { request, intent } = reading;
  const { hops } = route;
  const { link } = lastOf(hops);
  const filled = entries.flat();
  const [isFilled, isSwitch] = [filled.length > 0, link.isOn !== undefined];
  const rows = hops.filter((hop) => hop.link.target.by === "row" && !isSetting(hop.link));
  const record = joined(request.nothing, ...rows.map(({ named }) => named));
  const mention = mentionOf(hops, skill, record, request, true);
  const direction = directionOf(hops, skill, isFilled, reading);
  const agreement = direction * intent.direction;
  const staysAsItIs = isSwitch && agreement < OPPOSED;

  const setsValue = isFilled || link.target.role !== "button";
  const asked = fitOf(intent, skill.kind);
  const fit =
    skill.kind === "change"
      ? Math.max(agreement, isSwitch ? 0.5 : asked * Number(setsValue))
      : asked;
  const misfit = skill.kind === "change" ? intent.creates : 1 - fit;
  const cover = joined(coverOf(route, skill, filled, request), request.verbCover(0.7 * fit));
  const costs = [
    route.cost,
    ...filled.map(({ cost }) => cost),
    (isFilled ? 0.4 : 1) * UNNAMED * (1 - mention),
    staysAsItIs ? ALREADY : -DIRECTION * agreement,
    WRONG_KIND * misfit * (skill.kind === "change" && link.form ? 1.5 : 1 - 0.6 * mention),
    skill.isBulk ? BULK : 0,
    link.form && !isFilled ? UNFILLED : 0,
  ];
  const evidence = {
    create: Math.max(mention, 0.6 * fit),
    // "Deactivate" is near "delete" in meaning, and no reason to delete.
    delete: Math.max(mentionOf(hops, skill, record, request, false), 0.6 * fit),
    change: Math.max(mention, isSwitch ? 0 : 0.5 * agreement),
  }[skill.kind];
  return {
    ...{ skill, hops, entries, cover, record },
    leavesOn: isSwitch ? direction > 0 !== staysAsItIs : undefined,
    direction: intent.direction,
    evidence: Math.max(
      evidence,
      ...(skill.kind === "change" ? filled.map(({ share }) => share) : []),
    ),
    score: request.worth(cover) - sum(costs),
  };
}
