import { isFields } from "@tandem/core/common";

export const DATABASE_DOWN = "The database does not answer.";

const UNREACHED = "The lab does not answer.";
const PATIENCE_MS = 10_000;

/** In the browser: why the lab can serve no page now. Null if it can, even with no worker. */
export async function findOutage(): Promise<string | null> {
  // A reverse proxy answers for a lab that is down, but not in the API's words.
  const body: unknown = await fetch("/api/v1/health", { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => response.json())
    .catch(() => undefined);
  if (!isFields(body) || !("workers" in body || "problems" in body)) return UNREACHED;
  return body.message === DATABASE_DOWN ? DATABASE_DOWN : null;
}
