import type { Answer, Api } from "#server/api/root.ts";

export type SiteView = Answer<Api["sites"]["get"]>;

export function siteAddress(name: string): string {
  return `/sites/${encodeURIComponent(name)}`;
}
