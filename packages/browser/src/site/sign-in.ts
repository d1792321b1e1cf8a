import { EnvironmentError, type SiteAccess } from "@tandem/core/environments";

export class SignInExpired extends EnvironmentError {
  constructor(site: string) {
    super(
      `The sign-in of the site "${site}" has expired. Renew it: tandem record --sign-in ${JSON.stringify(site)}`,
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
 */
export function isSignedOut(
  { signIn, signInUrl }: SiteAccess,
  {
    url,
    status,
    asksForPassword = false,
  }: { url?: string; status: number; asksForPassword?: boolean },
  opened: { url: string; justNow: boolean },
): boolean {
  if (!signIn) return false;
  if (status === 401) return true;
  if (url === undefined || pageOf(url) === pageOf(opened.url)) return false;
  return signInUrl ? pageOf(url) === pageOf(signInUrl) : opened.justNow && asksForPassword;
}
