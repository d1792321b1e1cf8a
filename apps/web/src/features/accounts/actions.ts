"use server";

import { endSessions } from "@tandem/db";
import { cookies, headers } from "next/headers";
import { redirect } from "next/navigation";
import { sessionCookieName } from "#server/auth/caller.ts";
import { sessionUser } from "#server/auth/session.ts";
import { services } from "#server/services.ts";

/** Ends all of the member's sessions, so that a copy of the cookie is of no use either. */
export async function leave(): Promise<void> {
  const user = await sessionUser(services(), await headers());
  if (user) await endSessions(services().store.db, user.id);
  (await cookies()).delete(sessionCookieName(services().environment));
  redirect("/sign-in");
}
