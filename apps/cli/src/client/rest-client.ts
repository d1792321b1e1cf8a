import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "@tandem/core/common";
import { z } from "zod";
import { Failure, say } from "../system/terminal.ts";

export interface LabAddress {
  url: string;
  publicUrl: string;
  token: string;
}

/** How long to keep trying. A lab that has never answered is more likely a wrong address. */
const PATIENCE_MS = { firstContact: 5_000, outage: 120_000 };
const REQUEST_MS = { GET: 30_000, POST: 30_000, PUT: 240_000 };
const RETRY_MS = 500;
/** Our own faults may be an outage of the database; the rest are a proxy's or a limiter's. */
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];

const errorSchema = z.object({
  message: z.string(),
  problems: z.array(z.object({ field: z.string(), message: z.string() })).default([]),
});

interface Request {
  method: "GET" | "POST" | "PUT";
  headers?: Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer>;
}

interface Answer {
  status: number;
  body: unknown;
}

/** A lab's REST API. Every request is safe to repeat, and is repeated through a short outage. */
export class RestClient {
  private hasAnswered = false;

  constructor(
    readonly locate: () => Promise<LabAddress>,
    readonly signal: AbortSignal,
  ) {}

  get<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    return this.request(path, { method: "GET" }, schema);
  }

  post<T>(path: string, body: unknown, schema: z.ZodType<T>): Promise<T> {
    const headers = { "Content-Type": "application/json", "Idempotency-Key": randomUUID() };
    return this.request(path, { method: "POST", headers, body: JSON.stringify(body) }, schema);
  }

  put<T>(path: string, body: Uint8Array<ArrayBuffer>, schema: z.ZodType<T>): Promise<T> {
    const headers = { "Content-Type": "application/octet-stream" };
    return this.request(path, { method: "PUT", headers, body }, schema);
  }

  private async request<T>(path: string, request: Request, schema: z.ZodType<T>): Promise<T> {
    let failingSince: number | undefined;
    for (;;) {
      const endpoint = await this.locate();
      const answer = await this.send(endpoint, path, request);
      // 409 after a retry: the lab is still answering our earlier try.
      const passing = failingSince ? [...PASSING_STATUSES, 409] : PASSING_STATUSES;
      if (typeof answer !== "string" && !passing.includes(answer.status)) {
        this.hasAnswered = true;
        return interpret(answer, schema, endpoint.url);
      }

      const cause = typeof answer === "string" ? answer : describe(answer);
      const trouble = `The lab at ${endpoint.url} is not answering (${cause}).`;
      if (!failingSince && this.hasAnswered) say(`${trouble} Trying again…`);
      failingSince ??= performance.now();
      const patience = this.hasAnswered ? PATIENCE_MS.outage : PATIENCE_MS.firstContact;
      if (performance.now() - failingSince > patience) {
        throw new Failure(`${trouble} Check the address, and that the lab is running.`);
      }
      await sleep(RETRY_MS, undefined, { signal: this.signal });
    }
  }

  /** The answer, or why there was none. */
  private async send(
    endpoint: LabAddress,
    path: string,
    request: Request,
  ): Promise<Answer | string> {
    try {
      const response = await fetch(`${endpoint.url}/api/v1${path}`, {
        ...request,
        headers: { ...request.headers, Authorization: `Bearer ${endpoint.token}` },
        // Following one would turn a POST into a GET, and drop the token.
        redirect: "manual",
        signal: AbortSignal.any([this.signal, AbortSignal.timeout(REQUEST_MS[request.method])]),
      });
      const isJson = response.headers.get("Content-Type")?.includes("json");
      const body = isJson ? await response.json() : new Uint8Array(await response.arrayBuffer());
      return { status: response.status, body };
    } catch (error) {
      this.signal.throwIfAborted();
      return messageOf(error instanceof Error && error.cause ? error.cause : error);
    }
  }
}

function describe({ status, body }: Answer): string {
  return errorSchema.safeParse(body).data?.message ?? `HTTP ${status}`;
}

function interpret<T>({ status, body }: Answer, schema: z.ZodType<T>, url: string): T {
  const result = schema.safeParse(body);
  if (status === 200 && result.success) return result.data;

  const refusal = errorSchema.safeParse(body).data;
  if (!refusal) {
    throw new Failure(`${url} does not answer as a lab does (HTTP ${status}). Check TANDEM_URL.`);
  }
  if (status === 401) {
    const advice = "On the lab's machine, `tandem token create NAME` makes a new one.";
    throw new Failure(`The lab at ${url} does not accept TANDEM_TOKEN. ${advice}`);
  }
  if (refusal.problems.length > 0) throw new InputError(refusal.problems);
  if ([400, 404, 413].includes(status)) throw InputError.at("request", refusal.message);
  throw new Failure(`The lab refused: ${refusal.message}`);
}
