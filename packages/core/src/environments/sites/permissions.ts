import type { SiteRules, SiteSecrets } from "./settings.ts";

/** All that a task or an episode was allowed when it started. */
export interface SitePermissions extends SiteRules {
  name: string;
  origins: readonly string[];
  disposable: boolean;
  signedInAt: Date | null;
  sealedSecrets: Partial<Record<keyof SiteSecrets, string>>;
}

const missingFrom = (list: readonly string[], items: readonly string[]): string | undefined =>
  items.find((item) => !list.includes(item));

/** Says what a browser could reach before and cannot now. `now` is missing once the site is deleted. */
export function accessLost(
  before: SitePermissions,
  now: SitePermissions | undefined,
): string | undefined {
  const site = `site "${before.name}"`;
  if (!now) return `The ${site} was deleted.`;
  if (before.signedInAt && !now.signedInAt) return `The sign-in of the ${site} was deleted.`;
  const secret = missingFrom(Object.keys(now.sealedSecrets), Object.keys(before.sealedSecrets));
  if (secret) return `The setting ${secret} of the ${site} was deleted.`;
  const origin = missingFrom(now.origins, before.origins);
  return origin && `The origin ${origin} was removed from the ${site}.`;
}

/** Says what was allowed before and is not now. Nothing if a change only allows more. */
export function permissionLost(
  before: SitePermissions,
  now: SitePermissions | undefined,
): string | undefined {
  const lost = accessLost(before, now);
  if (lost || !now) return lost;
  const site = `The site "${before.name}"`;
  const phrase =
    missingFrom(before.forbidden.controls, now.forbidden.controls) ??
    missingFrom(before.forbidden.urls, now.forbidden.urls);
  if (phrase) return `${site} now forbids "${phrase}".`;
  if (before.disposable && !now.disposable) return `${site} is no longer disposable.`;
  if (now.approval === "none") return undefined;
  if (before.approval === "none") return `${site} now needs approval for writes.`;
  const url = missingFrom(now.readOnlyUrls, before.readOnlyUrls);
  return url && `${site} no longer lists "${url}" as read-only.`;
}
