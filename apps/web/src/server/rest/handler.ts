import { InputError } from "@tandem/core/common";
import { TRPCError } from "@trpc/server";
import { getPathRegExp, normalizePath } from "trpc-to-openapi";
import { errorResponse, notFound } from "../api/errors.ts";
import { authorise, type Caller, identify } from "../auth/caller.ts";
import { limitRequests } from "../auth/limits.ts";
import type { Services } from "../services.ts";
import { API_ROOT, type Route, type RouteCall } from "./route.ts";
import { routes } from "./routes.ts";

const table = routes.map((route) => ({
  route,
  pattern: route.pattern ?? getPathRegExp(route.path),
}));

function match(request: Request): { route: Route; encoded: Record<string, string> } {
  const path = normalizePath(new URL(request.url).pathname.slice(API_ROOT.length));
  const candidates = table.filter(({ pattern }) => pattern.test(path));
  if (candidates.length === 0) throw notFound(`route ${path}. See ${API_ROOT}/openapi.json`);
  const method = request.method === "HEAD" ? "GET" : request.method;
  const entry = candidates.find(({ route }) => route.method === method);
  if (!entry) {
    const allowed = candidates.map(({ route }) => route.method).join(" or ");
    throw new TRPCError({ code: "METHOD_NOT_SUPPORTED", message: `${path} takes ${allowed}.` });
  }
  return { route: entry.route, encoded: entry.pattern.exec(path)?.groups ?? {} };
}

function decodeParameter([name, value]: [string, string]): [string, string] {
  try {
    return [name, decodeURIComponent(value)];
  } catch {
    throw InputError.at(name, "is not percent-encoded UTF-8.");
  }
}

async function admit(
  services: Services,
  { path, right }: Route,
  headers: Headers,
): Promise<Caller | undefined> {
  // A monitor must get its answer however busy its address is, and without the database.
  if (path === "/health") return undefined;
  const caller = await identify(services, headers);
  await limitRequests(services.environment, caller, headers);
  return right === "open" ? undefined : authorise(caller, right);
}

/** Finds a request's route. The caller is checked before any input is read. */
export async function openCall(
  services: Services,
  request: Request,
): Promise<{ route: Route; call: RouteCall }> {
  const { route, encoded } = match(request);
  const caller = await admit(services, route, request.headers);
  const parameters = Object.fromEntries(Object.entries(encoded).map(decodeParameter));
  return { route, call: { ...services, request, caller, parameters } };
}

/** Answers every request under /api/v1. */
export async function handleRest(services: Services, request: Request): Promise<Response> {
  try {
    const { route, call } = await openCall(services, request);
    return await route.answer(call);
  } catch (error) {
    return errorResponse(error);
  }
}
