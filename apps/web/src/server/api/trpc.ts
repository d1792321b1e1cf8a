import { initTRPC } from "@trpc/server";
import type { OpenApiMeta, OpenApiMethod } from "trpc-to-openapi";
import { authorise, type Caller } from "../auth/caller.ts";
import type { Right } from "../auth/rights.ts";
import type { Services } from "../services.ts";
import { errorBody, toApiError } from "./errors.ts";

export interface Context extends Services {
  caller: Caller | undefined;
  /** What links to the lab start with. */
  origin: string;
}

export type Meta = OpenApiMeta<{
  right?: Right | "open";
  /** Over REST, in place of the usual limit. */
  mostBodyBytes?: number;
}>;

const trpc = initTRPC
  .context<Context>()
  .meta<Meta>()
  .create({
    // Or tRPC would render a stack trace for each refusal, which the formatter drops.
    isDev: false,
    errorFormatter({ shape, error }) {
      const body = errorBody(error);
      return {
        ...shape,
        message: body.message,
        data: { ...body, httpStatus: shape.data.httpStatus },
      };
    },
  });

export const { router } = trpc;

const procedure = trpc.procedure.use(async ({ next }) => {
  const result = await next();
  if (!result.ok) throw toApiError(result.error);
  return result;
});

/** A procedure that needs a right, and its place in the REST API. */
export function route(right: Right, method: OpenApiMethod, path: `/${string}`, summary: string) {
  return procedure
    .meta({ right, openapi: { method, path, summary } })
    .use(({ ctx, next }) =>
      next({ ctx: { db: ctx.store.db, caller: authorise(ctx.caller, right) } }),
    );
}

export function openRoute(path: `/${string}`, summary: string): typeof procedure {
  return procedure.meta({
    right: "open",
    openapi: { method: "GET", path, summary, protect: false },
  });
}
