import { at, sum } from "@tandem/core/common";
import {
  type AppMap,
  hasWords,
  type MapField,
  type MapSkill,
  overlapOf,
  textsOf,
} from "@tandem/core/learning";
import { type Entry, FormReader } from "./entries.ts";
import type { Intent } from "./intent.ts";
import { type Cover, joined, type Match, type Request, scaled } from "./request.ts";
import { choiceOf, type Hop, type Route, routesFor } from "./routes.ts";
import { valuesOf } from "./values.ts";

/** In words' worth: a control that the request does not name, and one that works the other way. */
const UNNAMED = 1.5;
const DIRECTION = 0.8;
const WRONG_KIND = 1.2;
const BULK = 1;
/** A switch that is as the request wants it. It is likelier that another is meant. */
const ALREADY = 1;

/** One thing that a request may mean. */
export interface Candidate {
  skill: MapSkill;
  hops: Hop[];
  /** What is entered before each hop. */
  entries: Entry[][];
  /** The state in which to leave the last hop, if that is a switch. */
  leavesOn?: boolean;
  /** The request's, for the checkboxes of its forms. */
  direction: number;
  score: number;
  cover: Cover;
  /** The part of that which says nothing of what is to be done: its record, and the texts that it types. */
  given: Cover;
  /** How clearly the request names what is done, and not only its record. */
  evidence: number;
}

/** Which way a text points: 1 for adding or turning on, and -1 for removing or turning off. */
export type Directions = (text: string) => number;

/** The last hop at which something else could have been done. A dialog's button only confirms it. */
function deciderOf(hops: readonly Hop[]): Hop {
  const decides = ({ link, screen }: Hop): boolean =>
    !link.form && screen.links.some((other) => other !== link && !other.form);
  const last = at(hops, hops.length - 1);
  const found = hops.findLast(decides) ?? last;
  return found.link.isRecord ? at(hops, Math.min(hops.indexOf(found) + 1, hops.length - 1)) : found;
}

/** What a candidate does, in the app's words and without its record. */
export function summaryOf({ skill, hops, entries }: Candidate): string {
  const chosen = choiceOf(deciderOf(hops).link);
  const name = skill.name.includes(chosen) ? skill.name : `${skill.name} ${chosen}`;
  const fields = entries
    .flat()
    .map(
      ({ field: { target, kind }, text }) =>
        `${target.captions.at(-1) ?? ""} ${kind === "picker" ? text : target.name}`,
    );
  return [name, ...fields].join(", ");
}

/** Whether two candidates would leave the same data. */
export function areSame(a: Candidate, b: Candidate): boolean {
  const rowsOf = ({ hops }: Candidate): string[] =>
    hops.flatMap(
      ({ link, sought }) =>
        sought?.text ??
        (link.target.by === "row"
          ? link.isRecord
            ? textsOf(link.target)
            : link.target.context
          : []),
    );
  const optionOf = ({ hops, skill }: Candidate): string => {
    const { link } = at(hops, hops.length - 1);
    return link.form || link.target.role === "button" || skill.name.includes(choiceOf(link))
      ? ""
      : choiceOf(link);
  };
  const entered = ({ entries }: Candidate): string[] =>
    entries.flat().map(({ field, text }) => `${field.target.name} ${text}`);
  const isWithin = (some: string[], all: string[]): boolean =>
    some.length > 0 && some.filter((text) => all.includes(text)).length >= 0.75 * some.length;
  const [own, theirs] = [rowsOf(a), rowsOf(b)];
  return (
    a.skill.result === b.skill.result &&
    a.leavesOn === b.leavesOn &&
    optionOf(a) === optionOf(b) &&
    (overlapOf(entered(a), entered(b)) === 1 || isWithin(entered(b), entered(a))) &&
    (overlapOf(own, theirs) === 1 || isWithin(own, theirs) || isWithin(theirs, own))
  );
}

/** Scores the routes and form entries of a map against one request. */
export class CandidateFinder {
  private readonly forms = new Map<number, FormReader>();
  private readonly values;

  constructor(
    private readonly map: AppMap,
    private readonly request: Request,
    private readonly intent: Intent,
    private readonly directionOf: Directions,
  ) {
    this.values = valuesOf(request);
  }

  /** The best first. */
  find(): Candidate[] {
    const skills = new Map(this.map.skills.map((skill) => [skill.id, skill]));
    const general = this.map.screens.flatMap(({ isOfRecord, links }) => (isOfRecord ? [] : links));
    // A form for something new is the same wherever it is opened, so a record on the way there means nothing.
    const isDetour = ({ hops }: Route, { id, kind }: MapSkill): boolean =>
      kind === "create" &&
      hops.some(({ link }) => link.target.by === "row") &&
      general.some(({ skill, target }) => skill === id && target.by !== "row");
    return routesFor(this.map, this.request, this.values)
      .flatMap((route) => {
        const skill = skills.get(route.hops.at(-1)?.link.skill ?? "");
        return skill && !isDetour(route, skill)
          ? this.fillings(route).map((entries) => this.scored(route, skill, entries))
          : [];
      })
      .sort((a, b) => b.score - a.score);
  }

  /** A form on the way gets its likeliest entries, and the last one each of its likely ones. */
  private fillings({ hops, cover }: Route): Entry[][][] {
    const named = joined(
      this.request.nothing,
      ...hops.map((hop) => (hop.link.target.by === "row" ? hop.named : this.request.nothing)),
    );
    let ways: Entry[][][] = [[]];
    for (const { link } of hops) {
      const { form } = link;
      const own = form
        ? [...this.formAt(form.index).fillings(cover, named), ...(form.needsInput ? [] : [[]])]
        : [[]];
      ways = ways.flatMap((way) => own.map((entries) => [...way, entries]));
    }
    return ways;
  }

  private formAt(index: number): FormReader {
    const agreement = ({ target, isOn }: MapField): number =>
      this.intent.direction *
      (target.role === "checkbox" ? (isOn ? -1 : 1) : this.directionOf(target.name));
    const form =
      this.forms.get(index) ??
      new FormReader(at(this.map.forms, index), this.request, this.values, agreement);
    this.forms.set(index, form);
    return form;
  }

  private scored({ hops, ...route }: Route, skill: MapSkill, entries: Entry[][]): Candidate {
    const { request, intent } = this;
    const decider = deciderOf(hops);
    const { link: last, screen } = at(hops, hops.length - 1);
    const filled = entries.flat();
    const isSwitch = last.isOn !== undefined;
    const isSetting = isSwitch && last.target.context.length <= 3;
    const rows = hops.filter(
      ({ link }) => link.target.by === "row" && !(isSetting && link === last),
    );
    const record = joined(request.nothing, ...rows.map(({ named }) => named));
    const told = [...skill.words, ...skill.wordings, skill.name.replace(/ \(.*\)$/, "")].map(
      (text) => request.match(text, true),
    );

    // "Approve" is not asked for by the record's status, "Awaiting approval".
    const ownShare = ({ cover, share }: Match): number =>
      (share *
        request.worth(
          cover,
          record.map((amount, place) => (place > 0 && amount > 0.5 ? 1 : 0)),
        )) /
      (request.worth(cover) || 1);
    const labels =
      isSetting && !hasWords(choiceOf(last))
        ? [...last.target.context, ...last.target.captions]
        : [];
    const names = [
      ...hops.slice(hops.indexOf(decider)).map(({ link }) => choiceOf(link)),
      ...labels,
    ];
    const mention = Math.max(
      ...names
        .map((text) => request.match(text, true))
        .map((match) =>
          Math.max(
            ownShare(match),
            request.clause.first > 0 || match.share > 0.95 ? 0.7 * match.share : 0,
          ),
        ),
      ...told.map((match) => 0.8 * ownShare(match)),
    );

    // A box on a record's page was seen with another record.
    const isOn =
      screen.isOfRecord && last.target.role === "checkbox" ? intent.direction < -0.2 : last.isOn;
    const direction = isSwitch
      ? isOn
        ? -1
        : 1
      : {
          create: 0.5,
          delete: -1,
          change: filled.length > 0 ? 0 : this.directionOf(choiceOf(decider.link)),
        }[skill.kind];
    const agreement = direction * intent.direction;
    const keepsState = isSwitch && agreement < -0.6;
    const sets = isSwitch
      ? 0.5
      : filled.length > 0 || last.target.role !== "button"
        ? intent.sets
        : 0;
    const sortFits = {
      create: intent.adds,
      delete: intent.removes,
      change: Math.max(agreement, sets),
    }[skill.kind];
    const misfit =
      skill.kind === "change"
        ? intent.creates * (last.form ? 1.5 : 1 - 0.6 * mention)
        : (1 - sortFits) * (1 - 0.6 * mention);

    const glyph = hasWords(choiceOf(last))
      ? []
      : last.target.hints.map((hint) => request.match(hint, false));
    const cover = joined(
      route.cover,
      request.verbCover(0.7 * sortFits),
      ...told.map((match) => scaled(match.cover, 0.5 + 0.4 * match.share)),
      ...glyph.map((match) => scaled(match.cover, 0.6)),
      scaled(request.match(skill.subject, true).cover, 0.8),
      ...filled.map((entry) => entry.cover),
    );
    const costs = [
      route.cost,
      ...filled.map(({ cost }) => cost),
      (filled.length > 0 ? 0.4 : 1) * UNNAMED * (1 - mention),
      keepsState ? ALREADY : -DIRECTION * agreement,
      WRONG_KIND * misfit,
      skill.isBulk ? BULK : 0,
      // A form that is sent as it stands rarely does what was asked.
      last.form && filled.length === 0 ? 0.4 : 0,
      last.form?.needsInput && this.formAt(last.form.index).lacksText(filled) ? 0.7 : 0,
    ];
    const typed = filled.flatMap(({ field, places }) =>
      field.kind === "text" || field.options.length > 12 ? places : [],
    );
    return {
      skill,
      hops,
      entries,
      leavesOn: isSwitch ? direction > 0 !== keepsState : undefined,
      direction: intent.direction,
      cover,
      given: joined(
        record,
        cover.map((amount, place) => (typed.includes(place) ? amount : 0)),
      ),
      evidence: Math.max(
        mention,
        ...filled.map(({ share }) => share),
        skill.kind === "change" ? 0.5 * agreement * Number(!isSwitch) : 0.6 * sortFits,
      ),
      score: request.worth(cover) - sum(costs),
    };
  }
}
