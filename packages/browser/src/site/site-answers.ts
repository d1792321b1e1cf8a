import { EnvironmentError, isOnSite } from "@tandem/core/environments";
import { type Element, hasState } from "@tandem/core/gui";
import { z } from "zod";
import type { Tab } from "../chromium.ts";
import type { OriginProxy } from "./origin-proxy.ts";

const dataTypes = new Set(["Document", "Fetch", "XHR"]);
const FIRST_STATUS = 'performance.getEntriesByType("navigation")[0]?.responseStatus';

const requestSchema = z.object({
  requestId: z.string(),
  type: z.string().default(""),
  request: z.object({ url: z.string() }),
});
const responseSchema = z.object({
  requestId: z.string(),
  type: z.string(),
  frameId: z.string().optional(),
  response: z.object({
    url: z.string(),
    status: z.number(),
    headers: z.record(z.string(), z.string()),
  }),
});
const failureSchema = z.object({ requestId: z.string(), canceled: z.boolean().optional() });

/** What a proxy answers for a server that is down or overloaded. Cloudflare's run from 520 to 530. */
function isOutage(status: number): boolean {
  return (status >= 502 && status <= 504) || (status >= 520 && status <= 530);
}

function isChallenge([name, value]: [string, string]): boolean {
  return /^www-authenticate$/i.test(name) && /^(basic|digest)\b/i.test(value);
}

function withoutQuery(url: string): string {
  return url.replace(/[?#].*/s, "");
}

/** Follows how a site answers, to tell its failures from an agent's. */
export class SiteResponses {
  /** Of the last answer to a navigation. The browser's own error page does not tell it. */
  status = 0;
  /** That answer asked for HTTP authentication. */
  isChallenge = false;
  private url = "";
  private readonly pending = new Map<string, { path: string; followsAction: boolean }>();
  /** By path, until a later request for it succeeds. */
  private readonly outages = new Map<string, { cause: string; followsAction: boolean }>();
  /** Whether the present document has been acted on. */
  private followsAction = false;

  constructor({ session, targetId }: Tab, origins: readonly string[], originProxy?: OriginProxy) {
    session.on("Network.requestWillBeSent", (event) => {
      const { requestId, type, request } = requestSchema.parse(event);
      if (!dataTypes.has(type) || !isOnSite(request.url, origins)) return;
      const { followsAction } = this;
      this.pending.set(requestId, { path: withoutQuery(request.url), followsAction });
    });
    session.on("Network.responseReceived", (event) => {
      const { requestId, type, frameId, response } = responseSchema.parse(event);
      const { url, status } = response;
      this.note(
        requestId,
        isOutage(status) ? `${withoutQuery(url)} answered ${status}` : undefined,
      );
      if (type !== "Document" || frameId !== targetId) return;
      this.status = status;
      this.isChallenge = status === 401 && Object.entries(response.headers).some(isChallenge);
      this.url = withoutQuery(url);
      this.outages.clear();
      this.followsAction = false;
    });
    session.on("Network.loadingFailed", (event) => {
      const { requestId, canceled } = failureSchema.parse(event);
      if (originProxy?.lastFailure && !canceled) this.note(requestId, originProxy.lastFailure);
      this.pending.delete(requestId);
    });
  }

  /** A pop-up has had its first answer before anything could follow it. */
  async catchUp({ page }: Tab): Promise<void> {
    const status = await page.evaluate(FIRST_STATUS);
    this.status = z.number().catch(0).parse(status);
    this.url = withoutQuery(page.url());
  }

  followAction(): void {
    this.followsAction = true;
  }

  /**
   * A request that fails while a page loads may be a widget's, which no task needs. So it counts
   * only if the page is left with nothing to act on.
   */
  throwIfSiteFailed(elements: readonly Element[]): void {
    if (this.status >= 500)
      throw new EnvironmentError(`The site failed: ${this.url} answered ${this.status}`);
    const isUsable = elements.some((element) => hasState(element, "clickable"));
    const outage = [...this.outages.values()].find((each) => each.followsAction || !isUsable);
    if (outage) throw new EnvironmentError(`The site failed: ${outage.cause}`);
  }

  private note(requestId: string, cause: string | undefined): void {
    const request = this.pending.get(requestId);
    if (!request) return;
    this.pending.delete(requestId);
    const { path, followsAction } = request;
    if (cause === undefined) this.outages.delete(path);
    // What failed before the action, such as a poll, goes on failing without it.
    else if (!this.outages.has(path)) this.outages.set(path, { cause, followsAction });
  }
}
