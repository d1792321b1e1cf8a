"use server";

import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { sessionCookieName } from "#server/auth/caller.ts";
import { services } from "#server/services.ts";

export async function leave(): Promise<void> {
  (await cookies()).delete(sessionCookieName(services().environment));
  redirect("/sign-in");
}
