import { EnvironmentError, type SiteAccess } from "@tandem/core/environments";
import type { SiteReport } from "../driver/protocol.ts";

export function canRenew({ credentials, signInScript }: SiteAccess): boolean {
  return credentials !== undefined || signInScript !== undefined;
}

export class SignInExpired extends EnvironmentError {
  /** `renewal` says why the lab could not sign in again by itself. */
  constructor(site: SiteAccess, renewal?: string) {
    const name = JSON.stringify(site.name);
    const remedy = canRenew(site)
      ? "The lab renews it for the next episode or task."
      : `Renew it on the site's page, or with: tandem record --sign-in ${name}`;
    super(
      renewal === undefined
        ? `The sign-in of the site ${name} has expired. ${remedy}`
        : `The lab could not sign in to the site ${name}: ${renewal}. Check its signInUrl, credentials and signInScript.`,
    );
  }
}

function pageOf(url: string): string {
  const { origin, pathname, hash } = new URL(url);
  return `${origin}${pathname.replace(/\/$/, "")}${hash.startsWith("#/") ? hash.split("?")[0] : ""}`;
}

/**
 * Whether the site has turned its stored sign-in away: by a 401, or by showing its sign-in page.
 * Where that page is not known, being sent from the opening URL to a password field stands for it.
 * With `mayRenew`, so does a sign-in form at that very URL, since a wrong guess costs only a sign-in.
 */
export function isSignedOut(
  { signIn, signInUrl }: SiteAccess,
  {
    url,
    status,
    asksForPassword = false,
    showsSignIn = false,
  }: Partial<SiteReport> & { status: number },
  opened: { url: string; justNow: boolean; mayRenew?: boolean },
): boolean {
  if (!signIn) return false;
  if (status === 401 || (opened.mayRenew && showsSignIn)) return true;
  if (url === undefined || pageOf(url) === pageOf(opened.url)) return false;
  return signInUrl ? pageOf(url) === pageOf(signInUrl) : opened.justNow && asksForPassword;
}
