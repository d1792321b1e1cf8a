import { messageOf } from "@tandem/core/common";
import type { Tokens } from "@tandem/core/llm";
import { z } from "zod";

/**
 * - `passing`: the same request may succeed later.
 * - `filtered`: a content filter stopped this one request.
 * - `refused`: it is not taken as it is, as when a prompt is too long or a parameter is unknown.
 * - `credit`: nothing is answered until the provider is paid.
 * - `lasting`: nothing is answered until the endpoint's settings are mended.
 */
export type FailureKind = "passing" | "filtered" | "refused" | "credit" | "lasting";

interface Particulars {
  kind: FailureKind;
  /** Absent when no HTTP error came: a timeout, a broken connection, or a body that is no answer. */
  status?: number;
  retryAfterMs?: number;
  /** What the server charged all the same. */
  tokens?: Tokens;
}

/** A try that gave no answer. It is the server's failure, never the agent's mistake. */
export class ServerFailure extends Error {
  override readonly name = "ServerFailure";

  constructor(
    message: string,
    readonly particulars: Particulars = { kind: "passing" },
  ) {
    super(message);
  }
}

const MOST_CHARACTERS = 300;

/**
 * Providers give these under 400, 403 and 429 alike, so only the words tell. "Exceeded your current
 * quota" is not among them: Gemini says that of a limit by the minute.
 */
const NO_CREDIT =
  /insufficient.(quota|balance|credits?|funds)|billing.(error|hard.limit|not.active)|credit balance|credits are depleted|(all available|out of|more) credits|spend(ing)?.(limit|cap)|API usage limits|arrearage|budget.(has been )?exceeded/i;
const FILTER =
  /content.(filter|policy|management)|\b(filtered|flagged)\b|safety system|usage (policy|guidelines)|invalid_prompt|bio_policy|prohibited.content|inappropriate content|data_inspection|content exists risk|moderation/i;
const CLOSED_ACCOUNT =
  /\b(account|organi[sz]ation) (is|was|has been) (\w+ )?(disabled|suspended|deactivated)|organization_on_hold/i;
/** Gemini and Anthropic give a wrong key, region or encryption key a 400. */
const SETTINGS = /\bAPI.key\b|FAILED_PRECONDITION|inference_geo|cmek_/i;

const label = z.coerce.string().nullish().catch(null);
const errorSchema = z.object({
  message: z.string(),
  code: label,
  type: label,
  status: label,
  /** Google lists them, with a `retryDelay` such as "37s". Anthropic gives one, with a code. */
  details: z
    .preprocess(
      (given) => [given].flat(),
      z.array(z.object({ retryDelay: z.string().optional(), error_code: z.string().optional() })),
    )
    .catch([]),
});
type ErrorBody = z.infer<typeof errorSchema>;

/** Servers put an error under `error` or at the top, and Gemini's compatible route in a list. */
function errorIn(body: unknown): ErrorBody | undefined {
  const [first] = [body].flat();
  const inner = z.object({ error: z.unknown() }).safeParse(first).data?.error ?? first;
  return errorSchema.safeParse(typeof inner === "string" ? { message: inner } : inner).data;
}

/** Further on, a message may quote the request, and a page can say anything. */
function wordsOf({ message, code, type, status, details }: ErrorBody): string {
  const codes = details.map(({ error_code }) => error_code);
  return [message.slice(0, MOST_CHARACTERS), code, type, status, ...codes].join(" ");
}

function kindOf(status: number, words: string): FailureKind {
  if (status >= 500 || status === 408 || status === 409) return "passing";
  if (status === 402 || NO_CREDIT.test(words)) return "credit";
  if (status === 429) return "passing";
  // Before the filter's words, since an account is closed "under the usage policy" too.
  if (CLOSED_ACCOUNT.test(words)) return "lasting";
  if ([400, 403, 422, 451].includes(status) && FILTER.test(words)) return "filtered";
  return [400, 413, 422].includes(status) && !SETTINGS.test(words) ? "refused" : "lasting";
}

/** `Retry-After` holds seconds or a date. */
function retryAfterMs(headers: Headers, { details }: ErrorBody): number | undefined {
  const [exact, after] = [headers.get("retry-after-ms"), headers.get("retry-after")];
  const waits = [
    exact ? Number(exact) : Number.NaN,
    after ? Number(after) * 1000 : Number.NaN,
    Date.parse(after ?? "") - Date.now(),
    ...details.map(({ retryDelay = "" }) => Number.parseFloat(retryDelay) * 1000),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** An HTTP error. It is read here, because each SDK drops some part of it. */
export async function failureOf(response: Response): Promise<ServerFailure> {
  const { status, headers } = response;
  const text = await response.text();
  const error = errorIn(parsed(text)) ?? { message: text, details: [] };
  return new ServerFailure(`${status} ${error.message || "without a reason"}`, {
    kind: kindOf(status, wordsOf(error)),
    status,
    retryAfterMs: retryAfterMs(headers, error),
  });
}

/** For a body that came with status 200 and is not what was `expected`. It may say why. */
export function failureIn(body: unknown, expected: string): ServerFailure {
  const error = typeof body === "object" ? errorIn(body) : undefined;
  if (!error) return new ServerFailure(`The server's answer is not ${expected}.`);
  const kind = kindOf(400, wordsOf(error));
  return new ServerFailure(error.message, { kind: kind === "refused" ? "passing" : kind });
}

/** "Connection error" says little: the reason is at the end of its chain of causes. */
function withRootCause(error: unknown): string {
  let root = error;
  while (root instanceof Error && root.cause) root = root.cause;
  return root === error ? messageOf(error) : `${messageOf(error)} (${messageOf(root)})`;
}

/** Short, and fit for a log. Servers quote a refused key, so the original is not kept as a cause. */
export function toServerFailure(
  error: unknown,
  redact: (text: string) => string,
  tokens?: Tokens,
): ServerFailure {
  const reason = redact(withRootCause(error)).slice(0, MOST_CHARACTERS);
  const known = error instanceof ServerFailure ? error.particulars : undefined;
  const message = reason.replace(/[\p{Cc}\p{Cs}]+/gu, " ");
  return new ServerFailure(message, { kind: "passing", ...known, tokens });
}
