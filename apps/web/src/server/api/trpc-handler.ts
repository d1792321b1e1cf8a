import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { identify } from "../auth/caller.ts";
import type { Services } from "../services.ts";
import { parseBody, readBody } from "./body.ts";
import { errorResponse, reportFault } from "./errors.ts";
import { appRouter } from "./root.ts";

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
      createContext: async () => ({ ...services, caller: await identify(services, headers) }),
      onError: ({ error }) => reportFault(error),
    });
  } catch (error) {
    return errorResponse(error);
  }
}
