import { findUser, sha256, type User } from "@tandem/db";
import type { NextResponse } from "next/server";
import { encode, getToken } from "next-auth/jwt";
import type { Environment } from "../environment.ts";
import type { Services } from "../services.ts";
import { comesFromAnotherSite, labOrigin } from "./origin.ts";

/** `detour` lasts while someone signs in at GitHub or an OIDC provider. */
const lifetimeSeconds = { session: 30 * 24 * 60 * 60, detour: 15 * 60 };
type CookieKind = keyof typeof lifetimeSeconds;

/** Cookies ignore ports, so each lab on a host needs names of its own. */
export function cookieName({ AUTH_SECRET, TANDEM_HOME }: Environment, kind: CookieKind): string {
  return `tandem-${sha256(`${TANDEM_HOME} ${AUTH_SECRET}`).slice(0, 8)}.${kind}`;
}

export interface AccountCall extends Services {
  request: Request;
}

/** Adds a cookie that only this lab can read or forge. */
export async function seal(
  { environment, request: { headers } }: AccountCall,
  response: NextResponse,
  kind: CookieKind,
  token: Record<string, unknown>,
): Promise<NextResponse> {
  const [name, maxAge] = [cookieName(environment, kind), lifetimeSeconds[kind]];
  const value = await encode({ token, secret: environment.AUTH_SECRET, salt: name, maxAge });
  const secure = (headers.get("origin") ?? labOrigin(environment, headers)).startsWith("https:");
  response.cookies.set(name, value, { httpOnly: true, sameSite: "lax", secure, maxAge });
  return response;
}

export function unseal(
  environment: Environment,
  headers: Headers,
  kind: CookieKind,
): ReturnType<typeof getToken<false>> {
  return getToken({
    req: { headers: { cookie: headers.get("cookie") ?? "" } },
    secret: environment.AUTH_SECRET,
    cookieName: cookieName(environment, kind),
  });
}

/** A session says only whose it is: the rest is read from the database for each request. */
export function startSession(
  call: AccountCall,
  response: NextResponse,
  user: User,
): Promise<NextResponse> {
  return seal(call, response, "session", { sub: user.id, epoch: user.sessionEpoch });
}

export async function sessionUser(
  { environment, store }: Services,
  headers: Headers,
): Promise<User | undefined> {
  if (comesFromAnotherSite(environment, headers)) return undefined;
  const session = await unseal(environment, headers, "session");
  const user = session?.sub ? await findUser(store.db, session.sub) : undefined;
  return user?.sessionEpoch === session?.epoch ? user : undefined;
}
