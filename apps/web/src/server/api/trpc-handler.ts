import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { identify } from "../auth/caller.ts";
import { limitRequests } from "../auth/limits.ts";
import { labOrigin } from "../auth/origin.ts";
import type { Services } from "../services.ts";
import { parseBody, readBody } from "./body.ts";
import { errorHeaders, errorResponse, reportFault } from "./errors.ts";
import { appRouter } from "./root.ts";
import type { Context } from "./trpc.ts";

async function openContext(services: Services, headers: Headers): Promise<Context> {
  const { store, environment } = services;
  const caller = await identify(services, headers);
  await limitRequests(environment, caller, headers);
  return { store, environment, caller, origin: labOrigin(environment, headers) };
}

/** Serves the routers to the pages' own scripts, under the same limits as REST. */
export async function handleTrpc(services: Services, request: Request): Promise<Response> {
  try {
    const { url, method, headers } = request;
    const body = method === "POST" ? JSON.stringify(parseBody(await readBody(request))) : undefined;
    return await fetchRequestHandler({
      endpoint: "/api/trpc",
      req: new Request(url, { method, headers, body }),
      router: appRouter,
      allowBatching: false,
      createContext: () => openContext(services, headers),
      responseMeta: ({ errors }) => ({ headers: new Headers(errorHeaders(errors[0])) }),
      onError: ({ error }) => reportFault(error),
    });
  } catch (error) {
    return errorResponse(error);
  }
}
