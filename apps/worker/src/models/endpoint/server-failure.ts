import { messageOf } from "@tandem/core/common";
import { APIError } from "openai";

/** A try that gave no answer. It is the server's failure, never the agent's mistake. */
export class ServerFailure extends Error {
  override readonly name = "ServerFailure";

  constructor(
    message: string,
    /** Absent when no HTTP error came: a timeout, a broken connection, or a body that is no answer. */
    readonly status?: number,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }

  /** Whether the same request may succeed later. */
  get isPassing(): boolean {
    return this.status === undefined || this.status >= 500 || [408, 409, 429].includes(this.status);
  }

  /** Whether the fault lies with this one request, such as a prompt that is too long. */
  get isRefusal(): boolean {
    return this.status !== undefined && [400, 413, 422].includes(this.status);
  }
}

/** `Retry-After` holds seconds or a date. */
function retryAfterMs(headers: Headers | undefined): number | undefined {
  const [exact, after] = [headers?.get("retry-after-ms"), headers?.get("retry-after")];
  const waits = [
    exact ? Number(exact) : Number.NaN,
    after ? Number(after) * 1000 : Number.NaN,
    Date.parse(after ?? "") - Date.now(),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** "Connection error" says little: the reason is at the end of its chain of causes. */
function withRootCause(error: unknown): string {
  let root = error;
  while (root instanceof Error && root.cause) root = root.cause;
  return root === error ? messageOf(error) : `${messageOf(error)} (${messageOf(root)})`;
}

const MOST_CHARACTERS = 300;

/** Servers quote a refused key, so the original error is not kept as a cause. */
export function toServerFailure(error: unknown, redact: (text: string) => string): ServerFailure {
  const reason = redact(withRootCause(error)).slice(0, MOST_CHARACTERS);
  const message = reason.replace(/[\p{Cc}\p{Cs}]+/gu, " ");
  if (!(error instanceof APIError)) return new ServerFailure(message);
  return new ServerFailure(message, error.status, retryAfterMs(error.headers));
}
