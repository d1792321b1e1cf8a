import { messageOf } from "@tandem/core/common";
import { EnvironmentError, type SiteAccess, type SiteRequest } from "@tandem/core/environments";
import type { BrowserContext } from "playwright-core";
import type { OriginProxy } from "./origin-proxy.ts";
import { isSignedOut, SignInExpired } from "./sign-in.ts";

const TIMEOUT_MS = 30_000;

/**
 * Sends a request with a context's cookies, and gives the answer's body. It takes the context's
 * proxy, so neither it nor a redirect can leave the site. Throws unless it succeeds.
 */
export async function sendRequest(
  { context, proxy, site }: { context: BrowserContext; proxy?: OriginProxy; site: SiteAccess },
  { url, method = "GET", headers, body }: SiteRequest,
  onExpiry?: string,
): Promise<Uint8Array> {
  const isText = body === undefined || typeof body === "string";
  const response = await context.request
    .fetch(url, {
      method,
      headers: { ...(!isText && { "content-type": "application/json" }), ...headers },
      data: body === undefined ? undefined : Buffer.from(isText ? body : JSON.stringify(body)),
      timeout: TIMEOUT_MS,
      // With such a certificate the proxy verifies the server, and answers with its own.
      ignoreHTTPSErrors: Boolean(site.certificate),
    })
    .catch((error: unknown) => {
      // Playwright's further lines list the request's headers, with the cookies.
      const [summary = ""] = messageOf(error).split("\n");
      const cause = proxy?.lastFailure ?? summary.replace(/^apiRequestContext\.fetch: /, "");
      throw new EnvironmentError(`${method} ${url} failed: ${cause}`);
    });
  try {
    const status = response.status();
    if (status === 401 && /^basic/i.test(response.headers()["www-authenticate"] ?? ""))
      throw new EnvironmentError(
        `${method} ${url} needs the right basicAuth in the site's settings.`,
      );
    const bytes = await response.body();
    const isPage = /html/i.test(response.headers()["content-type"] ?? "");
    const asksForPassword = isPage && /type=["']?password/i.test(bytes.toString());
    if (isSignedOut(site, { url: response.url(), status, asksForPassword }, { url, justNow: true }))
      throw new SignInExpired(site, onExpiry);
    if (status >= 400) throw new EnvironmentError(`${method} ${url} answered ${status}`);
    return bytes;
  } finally {
    await response.dispose();
  }
}
