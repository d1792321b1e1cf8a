import { type Fields, groupBy, isFields } from "../../common/index.ts";

/** One step down from the state's root. */
export interface Descent {
  /** The object that is left, as it was and as it is. */
  before: Fields;
  after: Fields;
  key: string;
}

/** One object of the state that was added, removed or edited. */
export interface Difference {
  trail: Descent[];
  /** For each descent into a list, the id of the item. */
  ids: unknown[];
  before?: Fields;
  after?: Fields;
  /** Of an edited object, the fields that differ. Objects and lists of them have differences of their own. */
  edited: string[];
}

/** Whether one of these, such as `updatedAt` or `orders.updatedAt`, is the end of a path of keys. */
export function endsPath(names: readonly string[], keys: readonly string[]): boolean {
  const path = `.${keys.join(".")}`;
  return names.some((name) => path.endsWith(`.${name}`));
}

/** Own fields only: a state's key may be `constructor`. */
export const fieldOf = (record: Fields | undefined, key: string): unknown =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

const isRecords = (value: unknown): value is Fields[] =>
  Array.isArray(value) && value.every(isFields);

/** The records of a list are matched by `id`, or else by their contents. Their order does not count. */
export function diff(before: Fields, after: Fields, ignore: readonly string[]): Difference[] {
  const found: Difference[] = [];

  /** The same for values that are equal but for what is ignored. */
  function textOf(value: unknown, keys: string[]): string {
    if (Array.isArray(value)) return `[${value.map((item) => textOf(item, keys))}]`;
    if (!isFields(value)) return String(JSON.stringify(value));
    const kept = Object.keys(value).filter((key) => !endsPath(ignore, [...keys, key]));
    return `{${kept.sort().map((key) => JSON.stringify(key) + textOf(value[key], [...keys, key]))}}`;
  }

  function compareLists(old: Fields[], now: Fields[], trail: Descent[], ids: unknown[]): void {
    const keys = trail.map(({ key }) => key);
    const identity = (record: Fields): string => textOf(record.id ?? record, keys);
    const unmatched = groupBy(now, identity);
    for (const record of old)
      compare(record, unmatched.get(identity(record))?.shift(), trail, [...ids, record.id]);
    for (const record of [...unmatched.values()].flat())
      compare(undefined, record, trail, [...ids, record.id]);
  }

  function compare(
    before: Fields | undefined,
    after: Fields | undefined,
    trail: Descent[],
    ids: unknown[],
  ): void {
    const edited: string[] = [];
    if (!before || !after) {
      found.push({ trail, ids, before, after, edited });
      return;
    }
    const place = found.length;
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      const [old, now] = [fieldOf(before, key), fieldOf(after, key)];
      if (old === now) continue;
      const below = [...trail, { before, after, key }];
      const keys = below.map((descent) => descent.key);
      if (endsPath(ignore, keys)) continue;
      const [oldList, newList] = [old ?? [], now ?? []];
      if (isRecords(oldList) && isRecords(newList)) compareLists(oldList, newList, below, ids);
      else if ((old === undefined || isFields(old)) && (now === undefined || isFields(now)))
        compare(old, now, below, [...ids, undefined]);
      else if (textOf(old, keys) !== textOf(now, keys)) edited.push(key);
    }
    if (edited.length > 0) found.splice(place, 0, { trail, ids, before, after, edited });
  }

  compare(before, after, [], []);
  return found;
}
