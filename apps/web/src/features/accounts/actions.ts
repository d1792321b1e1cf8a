"use server";

import { InputError, nameSchema, type Problem } from "@tandem/core/common";
import { acceptInvitation, findInvitedRole } from "@tandem/db";
import { redirect } from "next/navigation";
import { CredentialsSignin } from "next-auth";
import { z } from "zod";
import { problemsOf } from "#server/api/errors.ts";
import { signIn, signOut } from "#server/auth/next-auth.ts";
import { hashPassword } from "#server/auth/passwords.ts";
import { returnAddress } from "#server/auth/return-address.ts";
import { services } from "#server/services.ts";

export interface Refusal {
  problems: readonly Problem[];
  /** What to show in the fields again. Never the password. */
  kept: Record<string, string>;
}

const accountSchema = z.object({
  name: nameSchema,
  email: z
    .string()
    .trim()
    .max(254)
    .pipe(z.email({ pattern: z.regexes.unicodeEmail, error: "is not an email address" })),
  password: z.string().min(8, "must be at least 8 characters long").max(1024),
});

function refuse(form: FormData, problems: readonly Problem[]): Refusal {
  const kept = { name: String(form.get("name") ?? ""), email: String(form.get("email") ?? "") };
  return { problems, kept };
}

export async function enter(
  next: string | undefined,
  _last: Refusal,
  form: FormData,
): Promise<Refusal> {
  try {
    // next-auth's own redirect would send someone who came by 127.0.0.1 to localhost.
    await signIn("credentials", {
      email: form.get("email"),
      password: form.get("password"),
      redirect: false,
    });
  } catch (error) {
    if (!(error instanceof CredentialsSignin)) throw error;
    return refuse(form, [{ field: "", message: "The email address or the password is wrong." }]);
  }
  redirect(returnAddress(next));
}

export async function join(secret: string, last: Refusal, form: FormData): Promise<Refusal> {
  const { db } = services().store;
  // The page itself says that the link is spent.
  if (!(await findInvitedRole(db, secret))) redirect(`/join/${encodeURIComponent(secret)}`);
  const { data, error } = accountSchema.safeParse(Object.fromEntries(form));
  if (error) return refuse(form, problemsOf(error));
  try {
    const { password, ...account } = data;
    await acceptInvitation(db, secret, { ...account, passwordHash: await hashPassword(password) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return refuse(form, error.problems);
  }
  return enter(undefined, last, form);
}

export async function leave(): Promise<void> {
  await signOut({ redirect: false });
  redirect("/sign-in");
}
