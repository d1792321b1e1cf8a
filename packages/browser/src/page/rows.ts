import { at, groupBy } from "@tandem/core/common";
import { linesOf, type Placed, tellingAmong, titlesOf } from "./row-context.ts";
import type { Item } from "./walk.ts";

const LONGEST_ROW_NAME = 80;
/** In elements. */
const LARGEST_CARD = 30;

/** An element as far as its row is concerned. */
export interface Member extends Placed {
  /** The items that it lies in, the innermost first. */
  items: readonly Item[];
  role: string;
  /** Its label, or else its text. */
  name: string;
  isControl: boolean;
}

export interface Row {
  group?: Element;
  /** For one of several like controls: the words of its row that the others' rows lack. */
  name?: string;
}

/** The row of each member. Like controls belong to the smallest item that tells them apart. */
export function rowsOf(members: readonly Member[]): Row[] {
  const rows: Row[] = members.map(({ items }) => ({ group: items[0]?.node }));
  const wordsIn = ({ start, end }: Item): string[] =>
    members.slice(start, end).flatMap(({ words }) => words || []);
  const controls = [...members.entries()].filter(([, each]) => each.isControl);
  for (const likes of groupBy(controls, ([, { role, name }]) => `${role} ${name}`).values()) {
    if (likes.length === 1) continue;
    // An item that holds two of them cannot tell them apart.
    const holders = tally(likes.flatMap(([, { items }]) => items));
    const own = likes.map(([, { items }]) => items.filter((item) => holders.get(item) === 1));
    const uses = tally(own.flatMap((items) => [...new Set(items.flatMap(wordsIn))]));
    for (const [place, [index, { words }]] of likes.entries()) {
      const tells = (text: string): boolean => text !== words && uses.get(text) === 1;
      const item = own[place]?.find((each) => wordsIn(each).some(tells));
      if (!item) continue;
      const name = wordsIn(item).find(tells)?.slice(0, LONGEST_ROW_NAME);
      // The parts of a card, such as its buttons, are no rows of their own.
      if (item !== members[index]?.items[0] && item.end - item.start <= LARGEST_CARD)
        for (const row of rows.slice(item.start, item.end)) row.group = item.node;
      rows[index] = { group: item.node, name };
    }

    // No item holds these alone, or no one text of it is theirs alone.
    const indexes = likes.map(([index]) => index);
    if (indexes.every((index) => at(rows, index).name)) continue;
    const [lines, titles] = [linesOf(indexes, members), titlesOf(indexes, members)];
    const contexts = likes.map(([, { words }], place) => {
      const item = own[place]?.at(-1);
      const around = [...(item ? wordsIn(item) : at(lines, place)), titles[place] ?? ""];
      return around.filter((text) => text && text !== words);
    });
    const telling = tellingAmong(contexts);
    for (const [place, index] of indexes.entries())
      at(rows, index).name ??=
        telling(at(contexts, place)).join(", ").slice(0, LONGEST_ROW_NAME) || undefined;
  }
  return rows;
}

function tally<T>(values: readonly T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
