import { findUserByEmail } from "@tandem/db";
import NextAuth from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { z } from "zod";
import { services } from "../services.ts";
import { sessionCookieName } from "./caller.ts";
import { verifyPassword } from "./passwords.ts";

const credentialsSchema = z.object({ email: z.string().trim(), password: z.string() });

async function checkCredentials(given: unknown): Promise<{ id: string } | null> {
  const { data } = credentialsSchema.safeParse(given);
  if (!data) return null;
  const user = await findUserByEmail(services().store.db, data.email);
  const matches = await verifyPassword(data.password, user?.passwordHash);
  return user && matches ? { id: user.id } : null;
}

/** A session holds only its member's id: `identify` reads the rest from the database. */
export const { signIn, signOut } = NextAuth(() => {
  const { environment } = services();
  return {
    secret: environment.AUTH_SECRET,
    trustHost: true,
    session: { strategy: "jwt" },
    cookies: { sessionToken: { name: sessionCookieName(environment) } },
    providers: [Credentials({ authorize: checkCredentials })],
    logger: {
      error(error: Error): void {
        const wrongPassword = "type" in error && error.type === "CredentialsSignin";
        if (!wrongPassword) console.error(error);
      },
    },
  };
});
