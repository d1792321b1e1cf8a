import { messageOf } from "@tandem/core/common";
import { EnvironmentError } from "@tandem/core/environments";
import { Timeouts } from "./timeouts.ts";

export class Overdue extends EnvironmentError {}

/** Awaits the browser's work. Its failure, or its taking too long, is an `EnvironmentError`. */
export async function withDeadline<T>(
  what: string,
  milliseconds: number,
  work: Promise<T>,
  timeouts = new Timeouts(),
): Promise<T> {
  let cancel: (() => void) | undefined;
  const expiry = new Promise<never>((_, reject) => {
    cancel = timeouts.after(milliseconds, () =>
      reject(new Overdue(`${what} took more than ${milliseconds / 1000} s`)),
    );
  });
  try {
    return await Promise.race([work, expiry]);
  } catch (error) {
    if (error instanceof EnvironmentError) throw error;
    throw new EnvironmentError(`${what} failed: ${messageOf(error)}`, { cause: error });
  } finally {
    cancel?.();
  }
}

/** Whether the work succeeded in time, for callers that have a remedy either way. */
export function succeedsWithin(milliseconds: number, work: Promise<unknown>): Promise<boolean> {
  return withDeadline("The call", milliseconds, work).then(
    () => true,
    () => false,
  );
}
