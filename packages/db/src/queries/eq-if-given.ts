import { eq, type SQL, type SQLWrapper } from "drizzle-orm";

/** For an optional filter: no condition without a value. */
export function eqIfGiven(column: SQLWrapper, value: string | number | undefined): SQL | undefined {
  return value === undefined ? undefined : eq(column, value);
}
