import { findToken, findUser, type MemberRole, sha256 } from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { getToken } from "next-auth/jwt";
import type { Environment } from "../environment.ts";
import type { Services } from "../services.ts";
import { may, type Right } from "./rights.ts";

/** Who sent a request: a signed-in member, or the holder of an API token. */
export interface Caller {
  /** The member's id, or the token's. */
  id: string;
  name: string;
  role: MemberRole;
  /** Null for a token made on the command line. */
  userId: string | null;
}

/** Cookies ignore ports, so each lab on a host needs a name of its own. */
export function sessionCookieName({ AUTH_SECRET, TANDEM_HOME }: Environment): string {
  return `tandem-${sha256(`${TANDEM_HOME} ${AUTH_SECRET}`).slice(0, 8)}.session`;
}

/** Asks the database every time, so that a revoked token or a removed member is out at once. */
export async function identify(
  { environment, store }: Services,
  headers: Headers,
): Promise<Caller | undefined> {
  const bearer = headers.get("authorization")?.match(/^Bearer\s+(.*)$/i)?.[1];
  if (bearer !== undefined) {
    const token = await findToken(store.db, bearer);
    return token && { id: token.id, name: token.name, role: token.role, userId: token.userId };
  }
  if (comesFromAnotherSite(environment, headers)) return undefined;
  const session = await getToken({
    req: { headers: { cookie: headers.get("cookie") ?? "" } },
    secret: environment.AUTH_SECRET,
    cookieName: sessionCookieName(environment),
  });
  const user = session?.sub ? await findUser(store.db, session.sub) : undefined;
  return user && { id: user.id, name: user.name, role: user.role, userId: user.id };
}

/** SameSite cookies also go along with requests from pages on this host's other ports. */
function comesFromAnotherSite({ TANDEM_PUBLIC_URL }: Environment, headers: Headers): boolean {
  const origin = headers.get("origin");
  if (origin === null) return false;
  if (TANDEM_PUBLIC_URL && origin === new URL(TANDEM_PUBLIC_URL).origin) return false;
  const hosts = [headers.get("host"), headers.get("x-forwarded-host")];
  return !URL.canParse(origin) || !hosts.includes(new URL(origin).host);
}

export function authorise(caller: Caller | undefined, right: Right): Caller {
  if (!caller) {
    const message = "Sign in, or send a valid API token as `Authorization: Bearer TOKEN`.";
    throw new TRPCError({ code: "UNAUTHORIZED", message });
  }
  if (!may(caller.role, right)) {
    throw new TRPCError({ code: "FORBIDDEN", message: `A ${caller.role} may not ${right}.` });
  }
  return caller;
}
