import type { OpenApiMethod } from "trpc-to-openapi";
import type { WebSocket } from "ws";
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
  /** In place of the one that follows from `path`, where a parameter may hold slashes. */
  pattern?: RegExp;
  right: Right | "open";
  answer(call: RouteCall): Promise<Response>;
  /** Serves a client that has asked for a WebSocket here. */
  connect?(call: RouteCall, socket: WebSocket): void;
}

/** A route that cannot be a procedure: it moves other bytes than JSON, or speaks another's protocol. */
export interface RawRoute extends Route {
  method: "GET" | "PUT" | "POST";
  query?: z.ZodObject;
  /** The JSON that a POST takes. */
  body?: z.ZodObject;
  summary: string;
  contentType: string;
}
