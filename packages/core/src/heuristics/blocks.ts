import { at, groupBy, stemOf, wordsOf } from "../common/index.ts";
import type { Element } from "../gui/index.ts";

/** A group with more elements than this is a section of its page, and may be split. */
const LARGEST_ROW = 30;
/** Like blocks are a list once there are this many, with this many elements among them. */
const SMALLEST_LIST = { rows: 4, elements: 25 };
const NOTHING: ReadonlySet<string> = new Set();

/** What is shown or cut as one: a row, a card, or a single element. */
export interface Block {
  elements: readonly Element[];
  /** Its place in a long list, from 0. */
  position?: number;
  /** The stems of the words that most rows of that list have. */
  shared: ReadonlySet<string>;
}

export function stemsOf(text: string | undefined): string[] {
  return wordsOf(text).map(stemOf);
}

/** A group reaches from its first element to its last, and takes in the groups between them. */
function runsOf(elements: readonly Element[], largest: number): Element[][] {
  const ends = new Map(elements.map(({ group }, index) => [group, index + 1]));
  const runs: Element[][] = [];
  const sections = new Set<string | undefined>([undefined]);
  for (let start = 0; start < elements.length; start += at(runs, runs.length - 1).length) {
    const { group } = at(elements, start);
    const end = ends.get(group) ?? start;
    if (end - start > largest) sections.add(group);
    runs.push(elements.slice(start, sections.has(group) ? start + 1 : end));
  }
  return runs;
}

/** The rows of a list start alike, and at the same edge. `edge` is 0 for the left, and 2 for the right. */
function kindOf(run: readonly Element[], edge: 0 | 2): string {
  const { role, box, hints } = at(run, 0);
  return `${run.length > 1} ${role} ${box ? Math.round(box[edge]) : hints?.[0]}`;
}

function sharedAmong(rows: readonly (readonly Element[])[]): Set<string> {
  const stemsIn = ({ text, label, hints = [] }: Element): string[] =>
    [text, label, ...hints].flatMap(stemsOf);
  const uses = groupBy(
    rows.flatMap((row) => [...new Set(row.flatMap(stemsIn))]),
    (stem) => stem,
  );
  return new Set([...uses].flatMap(([stem, { length }]) => (2 * length > rows.length ? stem : [])));
}

/** A screen's blocks, in reading order. None has more than `largest` elements. */
export function blocksOf(elements: readonly Element[], largest = LARGEST_ROW): Block[] {
  const blocks = runsOf(elements, Math.min(largest, LARGEST_ROW)).map(
    (run): Block => ({ elements: run, shared: NOTHING }),
  );
  for (const edge of [0, 2] as const) {
    const loose = blocks.filter(({ position }) => position === undefined);
    for (const likes of groupBy(loose, (block) => kindOf(block.elements, edge)).values()) {
      const rows = likes.map((block) => block.elements);
      if (rows.length < SMALLEST_LIST.rows || rows.flat().length < SMALLEST_LIST.elements) continue;
      const shared = sharedAmong(rows);
      for (const [position, block] of likes.entries()) Object.assign(block, { position, shared });
    }
  }
  return blocks;
}
