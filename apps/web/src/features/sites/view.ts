import type { Approval, SiteSecrets } from "@tandem/core/environments";
import type { Answer, Api } from "#server/api/root.ts";

export type SiteView = Answer<Api["sites"]["get"]>;

export const approvalTexts: Record<Approval, string> = {
  writes: "Wait for approval",
  none: "Sent without asking",
};

export const secretTitles: Record<keyof SiteSecrets, string> = {
  basicAuth: "Basic authentication",
  credentials: "Sign-in credentials",
  signInScript: "Sign-in script",
};

export function siteAddress(name: string): string {
  return `/sites/${encodeURIComponent(name)}`;
}
