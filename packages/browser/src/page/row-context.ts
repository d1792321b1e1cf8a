import { at } from "@tandem/core/common";
import type { Box } from "@tandem/core/gui";
import { isText, tidy } from "./dom.ts";

/** In elements, each way. */
const LONGEST_LINE = 15;
const TITLES = /^(h[1-6]|caption|dt|legend)$/;

/** An element as far as its place on the page is concerned. */
export interface Placed {
  node: Element;
  /** Its text, or else its value or a picture's name. */
  words: string;
  box: Box;
}

const shareLine = (one: Box, other: Box): boolean => one[1] < other[3] && other[1] < one[3];

/** The bare text that runs up to an element, or else on from it. */
function textBeside({ previousSibling, nextSibling }: Element): string[] {
  return [previousSibling, nextSibling]
    .flatMap((each) =>
      each && isText(each) && /[\p{L}\p{N}]/u.test(each.data) ? tidy(each.data) : [],
    )
    .slice(0, 1);
}

/** For each of some like controls: the text beside it, or the words on its line if they stand in a column. */
export function linesOf(likes: readonly number[], members: readonly Placed[]): string[][] {
  const boxes = likes.map((index) => at(members, index).box);
  return likes.map((index) => {
    const { node, box } = at(members, index);
    const beside = textBeside(node);
    const isInColumn = (other: Box): boolean => other[0] === box[0] && !shareLine(other, box);
    if (beside.length > 0 || !boxes.some(isInColumn)) return beside;
    const isOnLine = (place: number): boolean => {
      const other = members[place];
      return !!other && Math.abs(place - index) <= LONGEST_LINE && shareLine(other.box, box);
    };
    let [start, end] = [index, index + 1];
    while (isOnLine(start - 1)) start--;
    while (isOnLine(end)) end++;
    return members.slice(start, end).flatMap(({ words }) => words || []);
  });
}

/** The title that each comes under. Nothing unless all are of one rank, as those of like sections are. */
export function titlesOf(likes: readonly number[], members: readonly Placed[]): string[] {
  let title: Placed | undefined;
  const titles = likes.map((index, place) => {
    title =
      members.slice(likes[place - 1], index).findLast(({ node }) => TITLES.test(node.localName)) ??
      title;
    return title;
  });
  const areAlike = titles.every(
    (each) => each && each.node.localName === titles[0]?.node.localName,
  );
  return areAlike ? titles.map((each) => each?.words ?? "") : [];
}

/** Returns a function that gives those of a context's texts which, together, the other contexts lack. */
export function tellingAmong(contexts: readonly string[][]): (context: string[]) => string[] {
  const all = contexts.filter(({ length }) => length > 0).map((context) => new Set(context));
  return (context) => {
    let rivals = all;
    return context.filter((text) => {
      const before = rivals.length;
      rivals = rivals.filter((rival) => rival.has(text));
      return rivals.length < before;
    });
  };
}
