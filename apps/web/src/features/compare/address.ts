import { withQuery } from "#ui/address.ts";

export const MOST_COMPARED = 10;

/** The first run is the baseline. */
export function compareAddress(ids: readonly string[]): string {
  return withQuery("/compare", { runs: ids.join() });
}
