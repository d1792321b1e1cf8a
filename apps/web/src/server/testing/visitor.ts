import { handleAuth } from "../auth/handler.ts";
import { handleRest } from "../rest/handler.ts";
import type { Services } from "../services.ts";
import { ORIGIN } from "./test-api.ts";

/** A browser without pages: it keeps cookies, and sends what is for the lab to its handlers. */
export class Visitor {
  private readonly cookies = new Map<string, string>();

  constructor(
    private readonly lab: Services,
    private readonly headers: Record<string, string> = {},
  ) {}

  async open(address: string, init: RequestInit = {}): Promise<Response> {
    const url = new URL(address, ORIGIN);
    const cookie = [...this.cookies.values()].join("; ");
    const headers = { host: url.host, cookie, ...this.headers };
    const request = new Request(url, { ...init, headers, redirect: "manual" });
    const handle = url.pathname.startsWith("/api/auth") ? handleAuth : handleRest;
    const response = await (url.origin === ORIGIN ? handle(this.lab, request) : fetch(request));
    for (const line of response.headers.getSetCookie()) {
      this.cookies.set(line.replace(/=.*/, ""), line.replace(/;.*/, ""));
    }
    return response;
  }

  submit(form: string, values: object): Promise<Response> {
    return this.open(`/api/auth/${form}`, { method: "POST", body: JSON.stringify(values) });
  }

  /** Undefined unless signed in. */
  async role(): Promise<string | undefined> {
    return (await (await this.open("/api/v1/me")).json()).role;
  }
}

/** The secret at the end of the link that a route answered. */
export async function secretIn(response: Promise<Response>): Promise<string> {
  return (await (await response).json()).url.split("/").at(-1);
}
