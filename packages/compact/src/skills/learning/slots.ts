import { at, range } from "@tandem/core/common";
import type { Element, Screen } from "@tandem/core/gui";
import { common } from "../routes/element-facts.ts";
import { holding, isEntry, nameOf, Page, plainNamesOf } from "../routes/page.ts";
import { plain } from "../text.ts";
import type { Slot } from "../wording/job.ts";
import type { BoundDemonstration } from "./demonstration.ts";
import { entryOf } from "./route.ts";

const MOST_KNOWN = 300;
const LONGEST_KNOWN = 120;

const sortOf = ({ role, hints }: Element): string => `${role} ${hints}`;
const pathOf = ({ url = "" }: Screen): string => url.replace(/[?#].*/, "").replace(/\d+/g, "");

/** The names of its likes: those of its own menu, or else of its column on every such page. */
function peersOf(element: Element, screen: Screen, screens: readonly Screen[]): string[] {
  const isLike = (other: Element): boolean => sortOf(other) === sortOf(element);
  const page = new Page(screen);
  const row = page.rowOf(element);
  if (element.role !== "cell" && row.filter(isLike).length > 2)
    return row.filter(isLike).map(nameOf);
  const column = row.indexOf(element);
  return screens
    .filter((other) => pathOf(other) === pathOf(screen))
    .flatMap((other) => {
      const own = new Page(other);
      return own.elements.filter(
        (each) =>
          isLike(each) && (element.hints?.length || own.rowOf(each).indexOf(each) === column),
      );
    })
    .map(nameOf);
}

interface SlotUse {
  kind: Slot["kind"];
  label?: string;
  known: string[];
}

/** What one move tells of a slot. */
function useOf(
  { moves, values }: BoundDemonstration,
  index: number,
  slot: number,
  screens: readonly Screen[],
): SlotUse[] {
  const move = at(moves, index);
  const { action, target, screen } = move;
  if (!target) return [];
  const value = plain(at(values, slot));
  const row = new Page(screen).rowOf(target);
  const caption = target.label || target.row || (row.length === 2 ? row[0]?.text : "");
  if (entryOf(move, values).text?.includes(slot)) {
    if (action.type === "select")
      return [{ kind: "option", label: caption, known: target.options ?? [] }];
    return [{ kind: "text", label: caption, known: [] }];
  }
  // A form repeats what was typed into it.
  if (
    moves.slice(0, index).some((earlier) => entryOf(earlier, values).text?.includes(slot)) &&
    !plainNamesOf(target).some((name) => name.includes(value))
  )
    return [];
  const named = [target, ...row].find(
    (each) => !isEntry(each) && plainNamesOf(each).includes(value),
  );
  if (named?.role === "radio") {
    const known = row.filter(({ role }) => role === "radio").map(nameOf);
    return [{ kind: known.length > 1 ? "option" : "record", label: row[0]?.text, known }];
  }
  if (named) return [{ kind: "record", known: peersOf(named, screen, screens) }];
  const isHeld =
    holding(`${nameOf(target)} / ${target.row}`, value) ||
    row.some((mate) => !isEntry(mate) && holding(nameOf(mate), value) === "apart");
  return isHeld ? [{ kind: "record", known: [] }] : [];
}

/** A value that is typed into a search and then listed is a record's, though it is never clicked. */
function listingOf(shown: BoundDemonstration, slot: number, screens: readonly Screen[]): SlotUse[] {
  const { moves, end, values } = shown;
  const value = plain(at(values, slot));
  const seen = [...moves, ...(end?.action.text ? [end] : [])];
  for (const { screen } of seen) {
    const listed = screen.elements?.find(
      (each) => ["link", "cell"].includes(each.role ?? "") && plainNamesOf(each).includes(value),
    );
    if (listed) return [{ kind: "record", known: peersOf(listed, screen, screens) }];
  }
  return [];
}

/** Shorter words before a slot, such as "of" and "the", name nothing. */
const SHORTEST_LABEL = 4;

/** Where no field names a slot, the word before it does, as in "the customer …", or the link to its list. */
function nearestName({ wording, moves, values }: BoundDemonstration, slot: number): string {
  const word =
    plain(String(wording[wording.indexOf(slot) - 1] ?? ""))
      .split(" ")
      .at(-1) ?? "";
  if (word.length >= SHORTEST_LABEL) return word;
  const first = moves[0]?.target;
  const isToList = slot === 0 && first?.role === "link" && !first.row;
  const name = isToList ? plain(nameOf(first)) : "";
  return name && !values.map(plain).includes(name) ? name : "value";
}

/** `screens` are those of all demonstrations, of every job. */
export function learnSlots(
  shown: readonly BoundDemonstration[],
  screens: readonly Screen[],
): Slot[] {
  return range(at(shown, 0).values.length).map((slot) => {
    const each = shown.map((own) =>
      own.moves.flatMap((_, index) => useOf(own, index, slot, screens)),
    );
    const listings = shown.map((own) => listingOf(own, slot, screens));
    const isListed = listings.every(({ length }) => length > 0);
    const inAll = (kind: Slot["kind"]): boolean =>
      each.every((uses) => uses.some((use) => use.kind === kind));
    const kind = (["option", "record"] as const).find(inAll) ?? (isListed ? "record" : "text");
    const uses = [...each.flat(), ...listings.flat()].filter((use) => use.kind === kind);
    const labels = each.map(
      (own) =>
        new Set(own.filter((use) => use.kind === kind).flatMap(({ label }) => plain(label) || [])),
    );
    const known = uses
      .flatMap((use) => use.known)
      .filter((name) => plain(name) && name.length <= LONGEST_KNOWN);
    return {
      label: common(labels)[0] ?? nearestName(at(shown, 0), slot),
      kind,
      examples: [...new Set(shown.map(({ values }) => at(values, slot)))],
      known: [...new Set(known)].slice(0, MOST_KNOWN),
    };
  });
}
