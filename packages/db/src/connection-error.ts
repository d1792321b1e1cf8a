/** Socket errors, and PostgreSQL's classes 08 (connection) and 57P (shutting down or starting). */
const CONNECTION_CODE = /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|08...|57P0.)$/;

/** The database could not be reached, so the same work may well succeed later. */
export function isConnectionError(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  if ("code" in error && CONNECTION_CODE.test(String(error.code))) return true;
  return (
    /^(Connection terminated|timeout exceeded when trying to connect)/.test(error.message) ||
    isConnectionError(error.cause)
  );
}
