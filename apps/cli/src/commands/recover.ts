import { InputError, unknownValue } from "@tandem/core/common";
import {
  createInvitation,
  createPasswordReset,
  type Database,
  findUserByEmail,
  inDays,
  listMembers,
} from "@tandem/db";
import { withDatabase } from "../lab/with-database.ts";
import { readEnvironment } from "../system/environment.ts";
import { LOOPBACK } from "../system/ports.ts";
import { print, say } from "../system/terminal.ts";

/** Prints a link that sets this member's password, or with no address creates a new admin. */
export function recover(email: string | undefined): Promise<void> {
  return withDatabase(async (db, running) => {
    const path = email === undefined ? await invitationPath(db) : await resetPath(db, email);
    const origin =
      running?.publicUrl ?? readEnvironment().TANDEM_PUBLIC_URL ?? `http://${LOOPBACK}:3000`;
    if (!running) say("The lab is not running. Start it, then open this path at its address.");
    print(origin + path);
  });
}

async function invitationPath(db: Database): Promise<string> {
  const invitation = { role: "admin", note: "tandem recover", expiresAt: inDays(1) } as const;
  return `/join/${(await createInvitation(db, invitation)).secret}`;
}

async function resetPath(db: Database, email: string): Promise<string> {
  const user = await findUserByEmail(db, email.trim());
  if (!user) {
    const known = (await listMembers(db)).map((member) => member.email);
    throw InputError.at("EMAIL", unknownValue("member", email, known));
  }
  return `/reset/${(await createPasswordReset(db, user.id, null)).secret}`;
}
