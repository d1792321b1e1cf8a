import { openStore, type Store } from "@tandem/db";
import { type Environment, readEnvironment } from "./environment.ts";

export interface Services {
  environment: Environment;
  store: Store;
}

let opened: Services | undefined;

/** Opened by the first request, so that a build needs no environment. */
export function services(): Services {
  if (!opened) {
    const environment = readEnvironment();
    const { DATABASE_URL: databaseUrl, TANDEM_HOME: home } = environment;
    const encryptionKey = environment.TANDEM_ENCRYPTION_KEY || undefined;
    opened = { environment, store: openStore({ databaseUrl, home, encryptionKey }) };
  }
  return opened;
}
