import { InputError, nameSchema } from "@tandem/core/common";
import { createToken } from "@tandem/db";
import { openDatabase } from "../lab/database.ts";
import { prepareHome } from "../lab/home.ts";
import { findRunningLab } from "../lab/record.ts";
import { readEnvironment } from "../system/environment.ts";
import { homeFolder } from "../system/folders.ts";
import { watchInterruption } from "../system/interruption.ts";
import { print } from "../system/terminal.ts";

export async function createAdminToken(givenName: string): Promise<void> {
  const { data: name, error } = nameSchema.safeParse(givenName);
  if (error) throw new InputError(error.issues.map(({ message }) => ({ field: "NAME", message })));

  const home = homeFolder();
  await prepareHome(home);
  const databaseUrl = (await findRunningLab(home))?.databaseUrl ?? readEnvironment().DATABASE_URL;
  const { store, close } = await openDatabase(home, databaseUrl, watchInterruption());
  try {
    print((await createToken(store.db, { name, role: "admin" })).secret);
  } finally {
    await close();
  }
}
