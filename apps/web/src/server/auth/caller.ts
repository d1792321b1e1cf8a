import {
  type Author,
  findToken,
  labAuthor,
  type MemberRole,
  memberRoles,
  type Token,
} from "@tandem/db";
import { TRPCError } from "@trpc/server";
import type { Environment } from "../environment.ts";
import type { Services } from "../services.ts";
import { may, type Right, scopeAllows, scopeCeilings } from "./rights.ts";
import { cookieName, sessionUser } from "./session.ts";

/** Who sent a request: a signed-in member, or the holder of an API token. */
export interface Caller extends Author {
  /** The member's id, or the token's. */
  id: string;
  /** With a token, the lesser of its owner's role and what its scope allows. */
  role: MemberRole;
  /** Null for a token made on the command line. */
  userId: string | null;
  token?: Pick<Token, "id" | "scope" | "expiresAt">;
}

export const sessionCookieName = (environment: Environment): string =>
  cookieName(environment, "session");

function holderOf({ id, name, role: ownerRole, userId, scope, expiresAt }: Token): Caller {
  const ceiling = scopeCeilings[scope];
  const role = memberRoles.indexOf(ownerRole) > memberRoles.indexOf(ceiling) ? ownerRole : ceiling;
  const owner = userId ?? labAuthor(name).owner;
  return { id, name, owner, role, userId, token: { id, scope, expiresAt } };
}

/** Asks the database every time, so that a revoked token or a removed member is out at once. */
export async function identify(services: Services, headers: Headers): Promise<Caller | undefined> {
  const bearer = headers.get("authorization")?.match(/^Bearer\s+(.*)$/i)?.[1];
  if (bearer !== undefined) {
    const token = await findToken(services.store.db, bearer);
    return token && holderOf(token);
  }
  const user = await sessionUser(services, headers);
  return user && { id: user.id, name: user.name, owner: user.id, role: user.role, userId: user.id };
}

export function authorise(caller: Caller | undefined, right: Right): Caller {
  if (!caller) {
    const message =
      "Sign in, or send `Authorization: Bearer TOKEN` with a token that is not expired or revoked.";
    throw new TRPCError({ code: "UNAUTHORIZED", message });
  }
  if (caller.token && !scopeAllows(caller.token.scope, right)) {
    const message = `A token with the scope "${caller.token.scope}" may not ${right}.`;
    throw new TRPCError({ code: "FORBIDDEN", message });
  }
  if (!may(caller.role, right)) {
    throw new TRPCError({ code: "FORBIDDEN", message: `A ${caller.role} may not ${right}.` });
  }
  return caller;
}
