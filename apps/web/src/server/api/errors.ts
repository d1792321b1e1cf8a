import { InputError, type Problem, requestMessage } from "@tandem/core/common";
import { DailyCapError } from "@tandem/core/llm";
import { StaleWriteError } from "@tandem/db";
import { getTRPCErrorFromUnknown, TRPCError } from "@trpc/server";
import { getHTTPStatusCodeFromError } from "@trpc/server/http";
import { z } from "zod";

// tRPC parses a procedure's input itself, and takes no options for that.
z.config({ customError: requestMessage });

export const errorSchema = z
  .object({
    message: z.string(),
    code: z.string(),
    problems: z.array(z.object({ field: z.string(), message: z.string() })),
  })
  .meta({ id: "Error" });
export type ErrorBody = z.infer<typeof errorSchema>;

export function notFound(what: string): TRPCError {
  return new TRPCError({ code: "NOT_FOUND", message: `There is no ${what}.` });
}

/** Throws `notFound` where there is none. */
export function existing<Found>(found: Found | undefined, what: string): Found {
  if (found === undefined) throw notFound(what);
  return found;
}

export function conflict(message: string): TRPCError {
  return new TRPCError({ code: "CONFLICT", message });
}

export class RateLimitError extends TRPCError {
  constructor(
    cause: string,
    readonly waitSeconds: number,
  ) {
    const wait = waitSeconds > 90 ? `${Math.ceil(waitSeconds / 60)} min` : `${waitSeconds} s`;
    super({ code: "TOO_MANY_REQUESTS", message: `${cause} Try again in ${wait}.` });
  }
}

/** Throws `InputError`. */
export function parseInput<Input>(schema: z.ZodType<Input>, given: unknown): Input {
  const result = schema.safeParse(given);
  if (!result.success) throw new InputError(problemsOf(result.error));
  return result.data;
}

function problemsOf(error: z.ZodError): Problem[] {
  return error.issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((field) => ({ field, message: "is not a field of this request." }))
      : [{ field: z.core.toDotPath(issue.path) || "body", message: issue.message }],
  );
}

/** Gives bad input its own code and an `InputError` as its cause. Anything unforeseen is a 500. */
export function toApiError(thrown: unknown): TRPCError {
  const error = getTRPCErrorFromUnknown(thrown);
  const { code, cause } = error;
  if (cause instanceof DailyCapError) {
    const waitSeconds = Math.ceil((Date.parse(cause.cap.liftsAt) - Date.now()) / 1000);
    return new RateLimitError(cause.message, Math.max(1, waitSeconds));
  }
  if (cause instanceof StaleWriteError) return new TRPCError({ code: "CONFLICT", cause });
  // Under any other code, a schema has refused our own output or a stored blob.
  const refusal =
    code === "BAD_REQUEST" && cause instanceof z.ZodError
      ? new InputError(problemsOf(cause))
      : cause;
  return refusal instanceof InputError
    ? new TRPCError({ code: "BAD_REQUEST", cause: refusal })
    : error;
}

export function errorBody({ code, message, cause }: TRPCError): ErrorBody {
  if (code === "INTERNAL_SERVER_ERROR") {
    return { code, message: "The lab failed to answer. Its log has the cause.", problems: [] };
  }
  return { code, message, problems: cause instanceof InputError ? [...cause.problems] : [] };
}

export function reportFault(error: TRPCError): void {
  if (error.code === "INTERNAL_SERVER_ERROR") console.error(error.cause ?? error);
}

/** What a client may be told of something thrown. A fault of the lab's own is logged. */
export function reportedError(thrown: unknown): ErrorBody {
  const error = toApiError(thrown);
  reportFault(error);
  return errorBody(error);
}

export function errorResponse(thrown: unknown): Response {
  const error = toApiError(thrown);
  reportFault(error);
  return Response.json(errorBody(error), {
    status: getHTTPStatusCodeFromError(error),
    headers: errorHeaders(error),
  });
}

export function errorHeaders(error: TRPCError | undefined): Record<string, string> {
  if (error instanceof RateLimitError) return { "Retry-After": String(error.waitSeconds) };
  return error?.code === "UNAUTHORIZED" ? { "WWW-Authenticate": "Bearer" } : {};
}
