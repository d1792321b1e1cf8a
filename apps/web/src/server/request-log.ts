import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { subscribe } from "node:diagnostics_channel";
import { IncomingMessage, ServerResponse } from "node:http";
import type { Logger } from "@tandem/db/log";

const requestIds = new AsyncLocalStorage<string>();

export function currentRequest(): { request?: string } {
  return { request: requestIds.getStore() };
}

/** Without the query, and without the secret of an invitation, a reset or a shared board. */
function pathOf(url: string): string {
  return url.replace(/[?#].*/s, "").replace(/\/(join|reset|shared)\/+[^/]+/gi, "/$1/[hidden]");
}

/** Open pages ask every few seconds, so a read that went well is not news. */
function levelOf(method: string | undefined, status: number): "debug" | "info" | "warn" {
  if (status >= 500) return "warn";
  return status < 400 && (method === "GET" || method === "HEAD") ? "debug" : "info";
}

/** Gives each request an id, which its answer and every line logged on its behalf carry. */
export function logRequests(logger: Logger): void {
  subscribe("http.server.request.start", (message) => {
    if (!(message instanceof Object && "request" in message && "response" in message)) return;
    const { request, response } = message;
    if (!(request instanceof IncomingMessage && response instanceof ServerResponse)) return;
    const id = randomUUID();
    const { method, url = "" } = request;
    const start = performance.now();
    requestIds.enterWith(id);
    response.setHeader("X-Request-Id", id);
    response.once("close", () => {
      const { statusCode: status } = response;
      const ms = Math.round(performance.now() - start);
      const facts = { request: id, method, path: pathOf(url), status, ms };
      logger[levelOf(method, status)](facts, "Request answered");
    });
  });
}
