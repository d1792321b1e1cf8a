import { errorCode, messageOf } from "@tandem/core/common";

/** The system's codes, and PostgreSQL's. */
const DISK_FULL = ["ENOSPC", "EDQUOT", "53100"];

/** What a run's page says of an error. */
export function causeOf(error: unknown): string {
  // A failed query's own message is its SQL with every parameter, and not what went wrong.
  const isQuery = error instanceof Error && "query" in error;
  const cause = isQuery ? error.cause : error;
  const message = isQuery ? `the database failed: ${messageOf(cause)}` : messageOf(cause);
  return DISK_FULL.includes(errorCode(cause))
    ? `${message}. Free some space, then resume.`
    : message;
}
