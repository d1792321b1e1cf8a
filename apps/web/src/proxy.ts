import { type NextRequest, NextResponse } from "next/server";
import type { ErrorBody } from "#server/api/errors.ts";
import { ADDRESS_HEADER } from "#server/auth/return-address.ts";

// Every page, and any path with an escape in it.
export const config = { matcher: ["/((?!api/|_next/).*)", "/(.*%.*)"] };

export function proxy({ nextUrl, headers }: NextRequest): Response {
  try {
    decodeURIComponent(nextUrl.pathname);
  } catch {
    // Next would answer a path such as `%E0` with a 500, before any route sees it.
    const problem = { field: "path", message: "is not percent-encoded UTF-8." };
    const message = `${problem.field}: ${problem.message}`;
    const body: ErrorBody = { code: "BAD_REQUEST", message, problems: [problem] };
    return Response.json(body, { status: 400 });
  }
  const passedOn = new Headers(headers);
  passedOn.set(ADDRESS_HEADER, nextUrl.pathname + nextUrl.search);
  return NextResponse.next({ request: { headers: passedOn } });
}
