import { type Forbidden, isForbiddenUrl, isOnSite, webUrl } from "@tandem/core/sites";
import { z } from "zod";
import type { Session } from "../pipe.ts";

const pausedSchema = z.object({
  requestId: z.string(),
  frameId: z.string(),
  resourceType: z.string(),
  request: z.object({ url: z.string() }),
});

export interface Stopped {
  /** Present when the request was for an origin that the site lacks. */
  origin?: string;
  /** Present when it would have replaced the page. */
  refusal?: string;
}

/** Why the browser may not go to a URL. Nothing if it may. */
export function objectionTo(
  url: string,
  origins: readonly string[],
  forbidden: Forbidden,
): string | undefined {
  const origin = webUrl(url)?.origin;
  if (origin === undefined) return "Only http and https addresses can be opened";
  if (!origins.includes(origin)) return `${origin} is not one of the site's origins`;
  return isForbiddenUrl(forbidden, url) ? "The suite forbids that address" : undefined;
}

/**
 * Cancels a page's requests before they leave, redirects included. Unlike the gate it sees whole
 * URLs, and a navigation that it stops leaves the page as it was.
 */
export async function screenRequests(
  { session, targetId }: { session: Session; targetId: string },
  origins: readonly string[],
  forbidden: Forbidden,
  onStopped: (stopped: Stopped) => void,
): Promise<void> {
  session.on("Fetch.requestPaused", (event) => {
    const { requestId, frameId, resourceType, request } = pausedSchema.parse(event);
    const objection = objectionTo(request.url, origins, forbidden);
    if (objection) {
      onStopped({
        origin: isOnSite(request.url, origins) ? undefined : webUrl(request.url)?.origin,
        refusal: resourceType === "Document" && frameId === targetId ? objection : undefined,
      });
    }
    const answer = objection
      ? session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" })
      : session.send("Fetch.continueRequest", { requestId });
    // The page may have dropped the request meanwhile.
    answer.catch(() => undefined);
  });
  const everything = forbidden.urls.length > 0;
  await session.send("Fetch.enable", {
    patterns: [everything ? {} : { resourceType: "Document" }],
  });
  // A service worker's own requests would not come by here.
  if (everything) await session.send("Network.setBypassServiceWorker", { bypass: true });
}
