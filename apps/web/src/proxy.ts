import { type NextRequest, NextResponse } from "next/server";
import { type ErrorBody, errorHeaders, RateLimitError } from "#server/api/errors.ts";
import { limitRequests } from "#server/auth/limits.ts";
import { ADDRESS_HEADER } from "#server/auth/return-address.ts";
import { type Environment, readEnvironment } from "#server/environment.ts";

// Every page, and any path with an escape in it.
export const config = { matcher: ["/((?!api/|_next/).*)", "/(.*%.*)"] };

/** The pages that need no account. */
const OPEN_PAGES = /^\/(shared|join|reset|sign-in)\b/;

let environment: Environment | undefined;

async function refuseFlood(headers: Headers): Promise<Response | undefined> {
  environment ??= readEnvironment();
  try {
    await limitRequests(environment, undefined, headers);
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
  const refusal = OPEN_PAGES.test(nextUrl.pathname) && (await refuseFlood(headers));
  if (refusal) return refusal;
  const passedOn = new Headers(headers);
  passedOn.set(ADDRESS_HEADER, nextUrl.pathname + nextUrl.search);
  return NextResponse.next({ request: { headers: passedOn } });
}
