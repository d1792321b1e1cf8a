import type { Answer, Api } from "#server/api/root.ts";

export type EndpointView = Answer<Api["endpoints"]["get"]>;

export function endpointAddress(name: string): string {
  return `/endpoints/${encodeURIComponent(name)}`;
}
