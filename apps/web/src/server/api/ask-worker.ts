import type { RequestInput, RequestName, RequestOutput } from "@tandem/core/serving";
import { ask, RequestFailedError, type Store, UnansweredError } from "@tandem/db";
import { TRPCError } from "@trpc/server";

/** A worker's answer. Bad input is a 400, a failed model or browser a 502, and silence a 503. */
export async function askWorker<Name extends RequestName>(
  store: Store,
  kind: Name,
  input: RequestInput<Name>,
  addressee?: string,
): Promise<RequestOutput<Name>> {
  try {
    return await ask(store, kind, input, addressee);
  } catch (error) {
    if (error instanceof UnansweredError) {
      throw new TRPCError({ code: "SERVICE_UNAVAILABLE", message: error.message });
    }
    if (error instanceof RequestFailedError) {
      throw new TRPCError({ code: "BAD_GATEWAY", message: error.message });
    }
    throw error;
  }
}
