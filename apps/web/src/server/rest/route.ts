import type { OpenApiMethod } from "trpc-to-openapi";
import type { z } from "zod";
import type { Caller } from "../auth/caller.ts";
import type { Right } from "../auth/rights.ts";
import type { Services } from "../services.ts";

export const API_ROOT = "/api/v1";

export interface RouteCall extends Services {
  request: Request;
  caller: Caller | undefined;
  /** From the path, decoded. */
  parameters: Record<string, string>;
}

export interface Route {
  method: OpenApiMethod;
  path: string;
  right: Right | "open";
  answer(call: RouteCall): Promise<Response>;
}

/** A route whose answer is not JSON, or that takes any bytes by PUT, and so cannot be a procedure. */
export interface RawRoute extends Route {
  method: "GET" | "PUT";
  query?: z.ZodObject;
  summary: string;
  contentType: string;
}
