import { at, groupBy, wordsOf } from "../common/index.ts";
import { centre, type Element } from "../gui/index.ts";
import { colourNamed, familyOf, likenessOf, rgbOf } from "./colours.ts";
import { monthAmong, numbersIn, saidDate } from "./numbers.ts";
import type { WordQuery } from "./query.ts";

/** Something that a reader sees in an element beyond its words: a colour, a number, a place. */
export interface Cue {
  name: string;
  /** The token of the sentence that points at the element in this way, if one does. */
  token?: number;
}

type Note = (element: Element, name: string, token?: number) => void;
type Sense = (query: WordQuery, elements: readonly Element[], note: Note) => void;

const RANKS_NAMED = 6;
const NUMBERS_COMPARED = 2;
/** A longer text is prose, and a number or a month in it is not what it stands for. */
const LONGEST_CAPTION = 24;
/** Centres that lie within this many pixels are in one row or column. */
const ALIGNED_PIXELS = 4;

/** Elements of one kind, such as the results of a list, in their order. */
export function likesAmong(elements: readonly Element[]): Element[][] {
  return [...groupBy(elements, ({ role, hints }) => `${role} ${hints?.[0]}`).values()];
}

/** The rows or cards that the sentence names. A button's caption is in every row, and names none. */
export function namedGroups(query: WordQuery, elements: readonly Element[]): Set<string> {
  return new Set(
    elements.flatMap(({ role, text, group }) =>
      group !== undefined && role !== "button" && query.mentionOf(text)?.exact ? group : [],
    ),
  );
}

function captionOf({ text, value }: Element): string | undefined {
  const caption = text || value;
  return caption && caption.length <= LONGEST_CAPTION ? caption : undefined;
}

const side = (difference: number): string =>
  at(["below", "equal", "above"], Math.sign(difference) + 1);

const colours: Sense = ({ tokens }, elements, note) => {
  const said = tokens.flatMap(({ words }, token) =>
    words.flatMap((word) => {
      const rgb = colourNamed(word);
      return rgb ? { rgb, token } : [];
    }),
  );
  for (const element of elements) {
    if (!element.colour) continue;
    const own = rgbOf(element.colour);
    note(element, `colour:${familyOf(own)}`);
    for (const { rgb, token } of said) {
      const likeness = likenessOf(own, rgb);
      if (likeness) note(element, "colour:kin", token);
      if (likeness === "same") note(element, "colour:same", token);
    }
  }
};

const amounts: Sense = ({ numbers }, elements, note) => {
  const said = numbers.filter(({ ordinal }) => !ordinal).slice(0, NUMBERS_COMPARED);
  for (const likes of likesAmong(elements)) {
    const counted = likes.flatMap((element) => {
      const [first, second = 0] = numbersIn(captionOf(element));
      return first === undefined ? [] : { element, first, second };
    });
    counted.sort((a, b) => a.first - b.first || a.second - b.second);
    for (const [rank, { element, first }] of counted.entries()) {
      if (counted.length > 1 && rank < RANKS_NAMED) note(element, `rank:${rank + 1}`);
      if (counted.length > 1 && rank === counted.length - 1) note(element, "rank:greatest");
      for (const [index, { value, token }] of said.entries())
        note(element, `amount${index}:${side(first - value)}`, first === value ? token : undefined);
    }
  }
};

const dates: Sense = ({ tokens }, elements, note) => {
  const date = saidDate(tokens);
  if (!date) return;
  for (const element of elements) {
    const caption = captionOf(element);
    const words = wordsOf(caption);
    const month = monthAmong(words);
    const year = Number(words.find((word) => /^\d{4}$/.test(word)) ?? date.year);
    if (month) note(element, `month:${side(year - date.year || month - date.month)}`);
    if (caption && Number(caption) === date.day) note(element, "day", date.token);
  }
};

/** Each element's row (axis 1) or column (axis 0) among these, from 0. */
function tracksOf(elements: readonly Element[], axis: 0 | 1): number[] {
  const places = elements.map(({ box }) => (box ? centre(box)[axis] : 0));
  const starts = places
    .toSorted((a, b) => a - b)
    .filter((place, index, all) => index === 0 || place - at(all, index - 1) > ALIGNED_PIXELS);
  return places.map((place) => starts.findLastIndex((start) => start <= place));
}

const places: Sense = (query, elements, note) => {
  for (const likes of likesAmong(elements).filter(({ length }) => length > 1)) {
    for (const { value, token, ordinal } of query.numbers) {
      const element = ordinal ? likes[value - 1] : undefined;
      if (element) note(element, "order", token);
    }
    const named = likes.findIndex(({ text }) => query.mentionOf(text)?.exact);
    for (const [axis, name] of [[0, "column"] as const, [1, "row"] as const]) {
      const tracks = tracksOf(likes, axis);
      if (Math.max(...tracks) === 0) continue;
      for (const [index, track] of tracks.entries()) {
        const offset = named < 0 ? undefined : track - at(tracks, named);
        if (track < RANKS_NAMED) note(at(likes, index), `${name}:${track}`);
        if (offset !== undefined && Math.abs(offset) <= 1)
          note(at(likes, index), `${name}-from-said:${offset}`);
      }
    }
  }
};

const spellings: Sense = ({ tokens }, elements, note) => {
  for (const [token, { quoted, text: part }] of tokens.entries()) {
    if (!quoted) continue;
    for (const element of elements) {
      const text = element.text || element.value;
      if (!text || text === part) continue;
      if (text.startsWith(part)) note(element, "starts", token);
      if (text.endsWith(part)) note(element, "ends", token);
    }
  }
};

/** What stands after a caption that the sentence says. */
const captions: Sense = (query, elements, note) => {
  for (const [index, element] of elements.entries()) {
    if (query.mentionOf(elements[index - 1]?.text)) note(element, "after-said");
  }
};

const senses = [colours, amounts, dates, places, spellings, captions];

export function cuesOf(query: WordQuery, elements: readonly Element[]): Map<Element, Cue[]> {
  const cues = new Map<Element, Cue[]>(elements.map((element) => [element, []]));
  const note: Note = (element, name, token) => void cues.get(element)?.push({ name, token });
  for (const sense of senses) sense(query, elements, note);
  return cues;
}
