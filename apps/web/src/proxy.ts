import { type NextRequest, NextResponse } from "next/server";
import { type ErrorBody, errorHeaders, RateLimitError } from "#server/api/errors.ts";
import { limitRequests } from "#server/auth/limits.ts";
import { ADDRESS_HEADER } from "#server/auth/return-address.ts";
import { unseal } from "#server/auth/session.ts";
import { type Environment, readEnvironment } from "#server/environment.ts";

// Every page, and any path with an escape in it.
export const config = { matcher: ["/((?!api/|_next/).*)", "/(.*%.*)"] };

let environment: Environment | undefined;

async function refuseFlood(headers: Headers): Promise<Response | undefined> {
  environment ??= readEnvironment();
  // The cookie is enough to count by. The page itself asks the database whether it still holds.
  const id = (await unseal(environment, headers, "session"))?.sub;
  try {
    await limitRequests(environment, id === undefined ? undefined : { id }, headers);
    return undefined;
  } catch (error) {
    if (!(error instanceof RateLimitError)) throw error;
    return new Response(error.message, { status: 429, headers: errorHeaders(error) });
  }
}

export async function proxy({ nextUrl, headers }: NextRequest): Promise<Response> {
  try {
    decodeURIComponent(nextUrl.pathname);
  } catch {
    // Next would answer a path such as `%E0` with a 500, before any route sees it.
    const problem = { field: "path", message: "is not percent-encoded UTF-8." };
    const message = `${problem.field}: ${problem.message}`;
    const body: ErrorBody = { code: "BAD_REQUEST", message, problems: [problem] };
    return Response.json(body, { status: 400 });
  }
  const refusal = !nextUrl.pathname.startsWith("/api/") && (await refuseFlood(headers));
  if (refusal) return refusal;
  const passedOn = new Headers(headers);
  passedOn.set(ADDRESS_HEADER, nextUrl.pathname + nextUrl.search);
  return NextResponse.next({ request: { headers: passedOn } });
}
