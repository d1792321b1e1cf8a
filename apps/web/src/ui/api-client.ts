import { InputError, type Problem } from "@tandem/core/common";
import { createTRPCClient, httpLink, isTRPCClientError } from "@trpc/client";
import type { AppRouter } from "#server/api/root.ts";

export const apiClient = createTRPCClient<AppRouter>({ links: [httpLink({ url: "/api/trpc" })] });

/** Why a call failed. A cause that concerns no one field has an empty `field`. */
export function problemsFrom(error: unknown): Problem[] {
  if (error instanceof InputError) return [...error.problems];
  const body = isTRPCClientError<AppRouter>(error) ? error.data : undefined;
  if (!body) return [{ field: "", message: "The lab did not answer. Is it still running?" }];
  return body.problems.length > 0 ? body.problems : [{ field: "", message: body.message }];
}

/** Whether the lab refused a write because someone else has changed the thing meanwhile. */
export const isConflict = (error: unknown): boolean =>
  isTRPCClientError<AppRouter>(error) && error.data?.code === "CONFLICT";
