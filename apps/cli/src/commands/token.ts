import { InputError, nameSchema } from "@tandem/core/common";
import { createToken } from "@tandem/db";
import { withDatabase } from "../lab/with-database.ts";
import { print } from "../system/terminal.ts";

export async function createAdminToken(givenName: string): Promise<void> {
  const { data: name, error } = nameSchema.safeParse(givenName);
  if (error) throw new InputError(error.issues.map(({ message }) => ({ field: "NAME", message })));

  await withDatabase(async (db) => print((await createToken(db, { name })).secret));
}
