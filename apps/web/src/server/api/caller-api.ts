import type { Caller } from "../auth/caller.ts";
import { labOrigin } from "../auth/origin.ts";
import type { Services } from "../services.ts";
import { type Api, appRouter } from "./root.ts";

/** The procedures, with a caller's rights, for the pages and the protocols that are built on them. */
export function apiFor(
  { store, environment }: Services,
  caller: Caller | undefined,
  headers: Headers,
): Api {
  return appRouter.createCaller({
    store,
    environment,
    caller,
    origin: labOrigin(environment, headers),
  });
}
