import type { Answer, Api } from "#server/api/root.ts";
import type { Query } from "#ui/address.ts";

export interface ComparedPair {
  compared: Answer<Api["comparisons"]["get"]>;
  /** What to call the two. */
  names: { after: string; before: string };
  /** Of the page, which keeps the chosen item in its address. */
  path: string;
  query: Query;
}
