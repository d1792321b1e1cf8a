import { storeVariables } from "@tandem/db/settings";

const labVariables = new Set<string>([...storeVariables, "DATABASE_URL", "AUTH_SECRET"]);

/** The worker's variables for other people's code: all but the lab's own, which hold its keys. */
export function inheritedVariables(): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !name.startsWith("TANDEM_") && !labVariables.has(name),
    ),
  );
}
