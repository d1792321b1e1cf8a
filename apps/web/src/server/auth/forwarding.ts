import { subscribe } from "node:diagnostics_channel";
import { IncomingMessage } from "node:http";
import { isIPv6 } from "node:net";
import proxyAddress from "proxy-addr";
import type { Environment } from "../environment.ts";

const CLIENT_HEADER = "x-tandem-client";

/**
 * Notes who sent each request, before Next sees it. Next shows routes no socket, and passes on any
 * `X-Forwarded-For` that a client makes up.
 */
export function watchRequests(environment: Environment): void {
  subscribe("http.server.request.start", (message) => {
    const request = message instanceof Object && "request" in message ? message.request : undefined;
    if (request instanceof IncomingMessage) noteClient(environment, request);
  });
}

export function noteClient(environment: Environment, request: IncomingMessage): void {
  const { TANDEM_TRUSTED_PROXIES = [], TANDEM_PUBLIC_URL } = environment;
  const { headers } = request;
  headers[CLIENT_HEADER] = proxyAddress(request, TANDEM_TRUSTED_PROXIES);
  // Next refuses a form whose origin is not its host, and many proxies replace the host.
  const publicUrl = TANDEM_PUBLIC_URL && new URL(TANDEM_PUBLIC_URL);
  if (publicUrl && headers.origin === publicUrl.origin) {
    headers["x-forwarded-host"] = publicUrl.host;
  }
}

/** For IPv6 the /64 network, since one client has all of its addresses to choose from. */
export function clientAddress(headers: Headers): string {
  const address = (headers.get(CLIENT_HEADER) ?? "").replace(/^::ffff:(?=\d+\.)/i, "");
  if (!isIPv6(address)) return address;
  const [head = [], tail = []] = address.split("::").map((half) => half.match(/[^:]+/g) ?? []);
  const zeros = Array<string>(8 - head.length - tail.length).fill("0");
  return [...head, ...zeros, ...tail].slice(0, 4).join(":");
}
