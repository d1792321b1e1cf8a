import { isFields } from "../../common/index.ts";
import { findIn } from "../state/find.ts";
import { QueryError } from "../state/query.ts";
import { isScalar } from "./values.ts";

/** Whether a value is this one, or a record that has all of its parts. Case does not count. */
function isLike(value: unknown, wanted: unknown): boolean {
  if (!isFields(wanted))
    return isScalar(value) && String(value).toLowerCase() === String(wanted).toLowerCase();
  const has = ([part, each]: [string, unknown]): boolean =>
    isFields(value) && (!isScalar(each) || isLike(value[part], each));
  return Object.entries(wanted).every(has);
}

/** Ids repeat from list to list, so a number is looked for only in the lists that the query names. */
function placesFor(candidate: unknown, query: string, state: unknown): unknown {
  const hasText = findIn(candidate, (each) => typeof each === "string") !== undefined;
  if (hasText || !isFields(state)) return state;
  const named = Object.keys(state).filter((key) => query.includes(key));
  return named.length > 0 ? named.map((key) => state[key]) : state;
}

/** A value as its query drew it. */
interface Drawn {
  name: string;
  query: string;
  real: unknown;
  choices: unknown[];
}

/**
 * The first candidate that the state lacks, also outside the query's own choices. A record keeps
 * the parts that `absent` does not give, so that every placeholder is filled.
 */
export function absentValue(
  { name, query, real, choices }: Drawn,
  candidates: readonly unknown[],
  state: unknown,
): unknown {
  if (isFields(real) !== isFields(candidates[0]))
    throw new QueryError(
      `The value "${name}" must draw records in both its query and its \`absent\`, or in neither.`,
    );
  const exists = (candidate: unknown): boolean =>
    findIn([choices, placesFor(candidate, query, state)], (each) => isLike(each, candidate)) !==
    undefined;
  const value = candidates.find((candidate) => !exists(candidate));
  if (value === undefined)
    throw new QueryError(
      `All that the value "${name}" drew from \`absent\` is in the state. Give values that no record has.`,
    );
  return isFields(real) && isFields(value) ? { ...real, ...value } : value;
}
