import { callTRPCProcedure } from "@trpc/server";
import { forEachOpenApiProcedure } from "trpc-to-openapi";
import { parseBody, readBody } from "../api/body.ts";
import { appRouter } from "../api/root.ts";
import type { Meta } from "../api/trpc.ts";
import { labOrigin } from "../auth/origin.ts";
import { answerOnce } from "./idempotency.ts";
import type { Route, RouteCall } from "./route.ts";

/**
 * One route for each procedure. trpc-to-openapi's own adapter rebuilds its table for every request,
 * sets no limit on bodies, and refuses a POST without one.
 */
export function procedureRoutes(): Route[] {
  const routes: Route[] = [];
  forEachOpenApiProcedure<Meta>(appRouter._def.procedures, ({ path, type, meta }) => {
    if (!meta.right) throw new Error(`The procedure ${path} names no right`);
    const invoke = (call: RouteCall, fields: object): Promise<unknown> =>
      callTRPCProcedure({
        router: appRouter,
        path,
        type,
        ctx: {
          store: call.store,
          caller: call.caller,
          environment: call.environment,
          origin: labOrigin(call.environment, call.request.headers),
        },
        getRawInput: async () => ({ ...fields, ...call.parameters }),
        signal: call.request.signal,
        batchIndex: 0,
      });

    routes.push({
      method: meta.openapi.method,
      path: meta.openapi.path,
      right: meta.right,
      async answer(call: RouteCall): Promise<Response> {
        const { method } = call.request;
        if (!["POST", "PUT", "PATCH"].includes(method)) {
          const query = Object.fromEntries(new URL(call.request.url).searchParams);
          return Response.json(await invoke(call, query));
        }
        const body = parseBody(await readBody(call.request, meta.mostBodyBytes));
        if (method !== "POST") return Response.json(await invoke(call, body));
        return Response.json(await answerOnce(call, body, () => invoke(call, body)));
      },
    });
  });
  return routes;
}
