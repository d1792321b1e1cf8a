import type { Environment } from "../environment.ts";

/** What links start with. Next's own idea of it says `localhost` to one who came by 127.0.0.1. */
export function labOrigin({ TANDEM_PUBLIC_URL }: Environment, headers: Headers): string {
  const address = TANDEM_PUBLIC_URL ?? `http://${headers.get("host") ?? "127.0.0.1"}`;
  return URL.canParse(address) ? new URL(address).origin : "http://127.0.0.1";
}

/** SameSite cookies also go along with requests from pages on this host's other ports. */
export function comesFromAnotherSite(environment: Environment, headers: Headers): boolean {
  const origin = headers.get("origin");
  if (origin === null || origin === labOrigin(environment, headers)) return false;
  const hosts = [headers.get("host"), headers.get("x-forwarded-host")];
  return !URL.canParse(origin) || !hosts.includes(new URL(origin).host);
}
