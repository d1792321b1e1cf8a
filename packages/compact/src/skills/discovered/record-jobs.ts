import { at, groupBy } from "@tandem/core/common";
import {
  type AppMap,
  type MapField,
  type MapLink,
  type MapSkill,
  tidied,
} from "@tandem/core/learning";
import { type Pattern, plain } from "../text.ts";
import type { Job, Slot } from "../wording/job.ts";
import { namesOf } from "./entries.ts";
import type { Move, Plan } from "./plan.ts";
import { typeOf } from "./values.ts";

const EXAMPLES = 5;
const MOST_KNOWN = 300;
/** Each job is read once as the agent loads, and compared with every instruction. */
const MOST_JOBS = 300;
/** In words. A longer name runs on into a help text, which starts with a capital. */
const LONGEST_LABEL = 4;

/** A way from the start page through one record to the button that saves it. */
interface Path {
  before: Move[];
  record: Move;
  after: Move[];
  skill: MapSkill;
}

/** One change to a record, as one path offers it. */
interface Offer {
  path: Path;
  wordings: Pattern[];
  /** The slot after the record's. */
  slot?: Slot;
  /** Nothing if it cannot take that value. */
  entryFor(value: string): Plan["entries"][number] | undefined;
  direction: number;
}

/** A job in the plainest words, such as "Change the city of the customer {0} to {1}", and how to do it. */
export interface RecordJob extends Job {
  planFor(values: readonly string[]): Plan | undefined;
}

const nameOf = ({ record }: Path): string => record.link.target.name;
const nounOf = ({ subject }: MapSkill): string =>
  subject.replace(/ies$/, "y").replace(/(?<!s)s$/, "") || "record";

function labelOf(field: MapField): string {
  const names = field.target.role === "radio" ? field.target.captions.map(tidied) : namesOf(field);
  const name = names[0] ?? "";
  const isLong = name.split(" ").length > LONGEST_LABEL;
  return (isLong ? name.replace(/ \p{Lu}.*/u, "") : name).toLowerCase();
}

function slotOf(label: string, kind: Slot["kind"], values: readonly string[]): Slot {
  const known = [...new Set(values)].filter((value) => plain(value)).slice(0, MOST_KNOWN);
  return { label, kind, examples: known.slice(0, EXAMPLES), known };
}

/** The shortest way to each screen that needs no row, no entry and no change. */
function waysFrom(map: AppMap, start: number): Map<number, Move[]> {
  const ways = new Map<number, Move[]>([[start, []]]);
  for (const [index, way] of ways) {
    const screen = at(map.screens, index);
    for (const link of screen.links) {
      const { to, target, form, writesOnTheWay } = link;
      const isPlain = target.by !== "row" && !form?.needsInput && !writesOnTheWay;
      const staysIn = to !== undefined && at(map.screens, to).isOfRecord === screen.isOfRecord;
      if (isPlain && staysIn && !ways.has(to)) ways.set(to, [...way, { link, screen }]);
    }
  }
  return ways;
}

function pathsOn(map: AppMap): Path[] {
  const endings = new Map<number, Pick<Path, "after" | "skill">[]>();
  const endingsFrom = (start: number): Pick<Path, "after" | "skill">[] =>
    [...waysFrom(map, start)].flatMap(([index, way]) => {
      const screen = at(map.screens, index);
      return screen.links.flatMap((link) => {
        const skill = map.skills.find(({ id }) => id === link.skill);
        const isOwn = skill?.edits && !skill.isBulk && link.target.by !== "row";
        return isOwn ? { skill, after: [...way, { link, screen }] } : [];
      });
    });
  return [...waysFrom(map, 0)].flatMap(([index, before]) => {
    const screen = at(map.screens, index);
    return screen.links.flatMap((link) => {
      if (!link.isRecord || link.to === undefined || !plain(link.target.name)) return [];
      const own = endings.get(link.to) ?? endingsFrom(link.to);
      endings.set(link.to, own);
      return own.map((ending) => ({ before, record: { link, screen }, ...ending }));
    });
  });
}

/** What the other records have in the column that shows this field's value. */
function columnOf({ value }: MapField, rows: readonly MapLink[]): string[] {
  const column = rows.map(({ target }) => target.context.indexOf(value)).find((each) => each >= 0);
  return column === undefined ? [] : rows.flatMap(({ target }) => target.context[column] ?? []);
}

function offersOfField(field: MapField, form: readonly MapField[], path: Path): Offer[] {
  const { kind, target, options, value, example = "" } = field;
  const [noun, label] = [nounOf(path.skill), labelOf(field)];
  if (!plain(label) || target.by === "row" || label.split(" ").length > LONGEST_LABEL) return [];
  const changing = [[`Change the ${label} of the ${noun} `, 0, " to ", 1]];
  const entering = (text: string): Plan["entries"][number] => [{ field, text }];
  const offer = { path, wordings: changing, direction: 0, entryFor: entering };

  if (kind === "text") {
    const seen = [value, ...columnOf(field, path.record.screen.links)].filter(Boolean);
    const takes = typeOf(example);
    const entryFor = (text: string): Plan["entries"][number] | undefined =>
      takes === "text" || takes === typeOf(text)
        ? entering(takes === "number" ? text.replaceAll(",", "") : text)
        : undefined;
    return [
      { ...offer, entryFor, slot: slotOf(label, "text", seen.length > 0 ? seen : [example]) },
    ];
  }
  if (target.role === "checkbox")
    return [1, -1].map((direction) => ({
      ...offer,
      direction,
      wordings: [
        [`Mark the ${noun} `, 0, ` as ${direction > 0 ? "" : "not "}${label}`],
        [`Turn ${direction > 0 ? "on" : "off"} ${label} for the ${noun} `, 0],
      ],
    }));
  if (target.role === "radio") {
    const radios = form.filter((each) => each.target.role === "radio" && labelOf(each) === label);
    const names = radios.map((each) => each.target.name);
    const entryFor = (name: string): Plan["entries"][number] | undefined =>
      names.includes(name) ? [{ field: at(radios, names.indexOf(name)), text: "" }] : undefined;
    return field === radios[0]
      ? [{ ...offer, slot: slotOf(label, "option", names), entryFor }]
      : [];
  }
  const names = options.map(({ name }) => name);
  const isOpen = Boolean(field.search ?? field.isTyped);
  const adding = [[`Add the ${noun} `, 0, ` to the ${label} `, 1]];
  return [
    {
      ...offer,
      wordings: field.mover ? adding : changing,
      slot: slotOf(label, isOpen ? "record" : "option", names),
      // A pair of lists does not offer what the record that was seen had already.
      entryFor: (name) =>
        isOpen || field.mover || names.includes(name) ? entering(name) : undefined,
    },
  ];
}

function offersOf(path: Path, map: AppMap): Offer[] {
  const { link } = at(path.after, path.after.length - 1);
  const form = link.form ? at(map.forms, link.form.index) : [];
  // A billing and a shipping address may both have a city.
  const hasNamesake = (field: MapField): boolean =>
    field.target.role !== "radio" &&
    form.some((other) => other !== field && labelOf(other) === labelOf(field));
  return form
    .filter((field) => !hasNamesake(field))
    .flatMap((field) => offersOfField(field, form, path))
    .filter(({ slot }) => slot?.examples.length !== 0);
}

/** The offers are one job's, and the first are the nearest. */
function planOf(
  offers: readonly Offer[],
  [name = "", value = ""]: readonly string[],
): Plan | undefined {
  const listed = offers.filter(({ path }) => plain(nameOf(path)) === plain(name));
  const rows = new Set(listed.map(({ path }) => path.record.link.target.context.join()));
  const offer = listed[0] ?? offers.find(({ path }) => path.record.screen.search);
  const entries = offer?.entryFor(value);
  if (!offer || !entries || rows.size > 1) return undefined;
  const { before, record, after } = offer.path;
  const hops = [...before, listed[0] ? record : { ...record, sought: { text: name } }, ...after];
  return {
    hops,
    entries: hops.map((_, index) => (index === hops.length - 1 ? entries : [])),
    direction: offer.direction,
  };
}

/** A job for each field of the records that a map's lists open. */
export function recordJobsOf(map: AppMap): RecordJob[] {
  const offers = pathsOn(map).flatMap((path) => offersOf(path, map));
  const jobs = [...groupBy(offers, ({ wordings }) => wordings.join())];
  return jobs.slice(0, MOST_JOBS).map(([name, own]) => {
    const { wordings, slot, path } = at(own, 0);
    const names = own.map((offer) => nameOf(offer.path));
    return {
      name,
      wordings,
      slots: [slotOf(nounOf(path.skill), "record", names), ...(slot ? [slot] : [])],
      requiredWords: [],
      planFor: (values) => planOf(own, values),
    };
  });
}
