import { InputError, nameSchema } from "@tandem/core/common";
import {
  acceptInvitation,
  findInvitedRole,
  findUserByEmail,
  findUserByReset,
  resetPassword,
  setPassword,
  type User,
} from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { NextResponse } from "next/server";
import { z } from "zod";
import { parseInput } from "../api/errors.ts";
import { limitGuesses } from "./limits.ts";
import { hashPassword, verifyPassword } from "./passwords.ts";
import { returnAddress } from "./return-address.ts";
import { type AccountCall, sessionUser, startSession } from "./session.ts";

export const emailSchema = z
  .string()
  .trim()
  .max(254)
  .pipe(z.email({ pattern: z.regexes.unicodeEmail, error: "is not an email address" }))
  .refine((email) => email.isWellFormed() && !/\p{Cc}/u.test(email), "is not an email address");

const givenPassword = z.string().max(1024, "must be at most 1,024 characters long");
const newPassword = givenPassword.min(8, "must be at least 8 characters long");
const secret = z.string();

function spentLink(): TRPCError {
  const message = "This link no longer works. Ask an admin for a new one.";
  return new TRPCError({ code: "NOT_FOUND", message });
}

/** Signs the member in, and tells the form where to go. */
function admit(call: AccountCall, user: User, next?: string): Promise<Response> {
  return startSession(call, NextResponse.json({ address: returnAddress(next) }), user);
}

export async function signedInUser(call: AccountCall): Promise<User> {
  const user = await sessionUser(call, call.request.headers);
  if (!user) throw new TRPCError({ code: "UNAUTHORIZED", message: "Sign in first." });
  return user;
}

const signInForm = z.object({
  email: emailSchema,
  password: givenPassword,
  next: z.string().optional(),
});

export async function signIn(call: AccountCall, form: object): Promise<Response> {
  const { email, password, next } = parseInput(signInForm, form);
  const user = await findUserByEmail(call.store.db, email);
  const matches = await limitGuesses(call.environment, call.request.headers, email, () =>
    verifyPassword(password, user?.passwordHash),
  );
  if (user && matches) return admit(call, user, next);
  const message = "The email address or the password is wrong.";
  throw new TRPCError({ code: "UNAUTHORIZED", message });
}

const joinForm = z.object({ secret, name: nameSchema, email: emailSchema, password: newPassword });

export async function join(call: AccountCall, form: object): Promise<Response> {
  const { db } = call.store;
  const { secret, password, ...account } = parseInput(joinForm, form);
  // Hashing is slow, so it is not done for a stranger.
  if (!(await findInvitedRole(db, secret))) throw spentLink();
  const passwordHash = await hashPassword(password);
  const user = await acceptInvitation(db, secret, { ...account, passwordHash });
  if (!user) throw spentLink();
  return admit(call, user);
}

export async function reset(call: AccountCall, form: object): Promise<Response> {
  const { db } = call.store;
  const given = parseInput(z.object({ secret, password: newPassword }), form);
  if (!(await findUserByReset(db, given.secret))) throw spentLink();
  const user = await resetPassword(db, given.secret, await hashPassword(given.password));
  if (!user) throw spentLink();
  return admit(call, user);
}

const changeForm = z.object({ current: givenPassword.default(""), password: newPassword });

export async function changePassword(call: AccountCall, form: object): Promise<Response> {
  const { id, email, passwordHash } = await signedInUser(call);
  const { current, password } = parseInput(changeForm, form);
  const check = (): Promise<boolean> => verifyPassword(current, passwordHash);
  if (passwordHash && !(await limitGuesses(call.environment, call.request.headers, email, check))) {
    throw InputError.at("current", "is not your password.");
  }
  const user = await setPassword(call.store.db, id, await hashPassword(password));
  return admit(call, user, "/account?notice=password");
}
