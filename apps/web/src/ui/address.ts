export type Query = Record<string, string | undefined>;

/** What Next gives a page. */
export interface PageProperties<Parameters = object> {
  params: Promise<Parameters>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** The first value of each key that has one. */
export async function queryOf({ searchParams }: PageProperties<unknown>): Promise<Query> {
  const entries = Object.entries(await searchParams);
  return Object.fromEntries(entries.map(([key, value]) => [key, [value].flat()[0] || undefined]));
}

export function withQuery(path: string, query: Query): string {
  const parameters = new URLSearchParams();
  for (const [key, value] of Object.entries(query)) if (value) parameters.set(key, value);
  return parameters.size === 0 ? path : `${path}?${parameters}`;
}

/** In the browser: notes a choice in the address without loading anything. Undefined drops it. */
export function rememberInAddress(key: string, value: string | undefined): void {
  const address = new URL(location.href);
  if (value === undefined) address.searchParams.delete(key);
  else address.searchParams.set(key, value);
  history.replaceState(null, "", address);
}

/** An address cannot hold these names, which 0.1.0 allowed. */
export const isDots = (name: string): boolean => name === "." || name === "..";

export const nameOrId = ({ name, id }: { name: string; id: string }): string =>
  isDots(name) ? id : name;

export function agentAddress(name: string, version?: number | null): string {
  return `/agents/${encodeURIComponent(name)}${version ? `@${version}` : ""}`;
}

/** By its name or its id. */
export function datasetAddress(reference: string): string {
  return `/datasets/${encodeURIComponent(reference)}`;
}
