import { DrizzleQueryError } from "drizzle-orm";

/** Network errors, and PostgreSQL's 08 (connection), 53300 (too many) and 57P (stopping or starting). */
const CONNECTION_CODE =
  /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN|08...|53300|57P0.)$/;
const CONNECTION_MESSAGE =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a connection error)/;

function isBrokenConnection(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  if ("code" in error && CONNECTION_CODE.test(String(error.code))) return true;
  return CONNECTION_MESSAGE.test(error.message);
}

/** The database could not be reached, so the same work may well succeed later. */
export function isConnectionError(error: unknown): boolean {
  if (error instanceof DrizzleQueryError && isBrokenConnection(error.cause)) return true;
  return error instanceof Error && isConnectionError(error.cause);
}
