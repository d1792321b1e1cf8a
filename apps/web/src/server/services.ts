import { openStore, type Store } from "@tandem/db";
import { readStoreSettings } from "@tandem/db/settings";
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
    opened = { environment, store: openStore({ databaseUrl, home, ...readStoreSettings() }) };
  }
  return opened;
}
