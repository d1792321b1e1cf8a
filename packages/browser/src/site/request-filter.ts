import {
  excerptOf,
  type Forbidden,
  isForbiddenUrl,
  isOnSite,
  isReadingMethod,
  isSignOutUrl,
  webUrl,
} from "@tandem/core/environments";
import { z } from "zod";
import type { Tab } from "../chromium.ts";
import type { PausedRequest } from "../paused-request.ts";
import type { WriteHold } from "./write-hold.ts";

const pausedSchema = z.object({
  requestId: z.string(),
  frameId: z.string().optional(),
  resourceType: z.string(),
  request: z.object({
    url: z.string(),
    method: z.string(),
    postDataEntries: z.array(z.object({ bytes: z.string().optional() })).default([]),
  }),
  responseStatusCode: z.number().optional(),
  responseErrorReason: z.string().optional(),
});
type Paused = z.infer<typeof pausedSchema>;

export interface RequestRules {
  origins: readonly string[];
  forbidden: Forbidden;
  hold?: WriteHold;
  /** Whether a frame is the whole of a window. */
  isWindow(frameId: string | undefined): boolean;
  /** With a stored sign-in, which signing out would end for everyone. */
  isSignedIn: boolean;
  onStopped(stopped: Stopped): void;
}

interface Stopped {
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
  return isForbiddenUrl(forbidden, url) ? "That address is forbidden" : undefined;
}

/** Passes, cancels or holds a request. */
export function screenRequest(
  request: PausedRequest,
  { origins, forbidden, hold, isSignedIn, onStopped }: RequestRules,
): void {
  const { url, method, pass, send, cancel } = request;
  const objection = objectionTo(url, origins, forbidden);
  if (objection) {
    onStopped({
      origin: isOnSite(url, origins) ? undefined : webUrl(url)?.origin,
      refusal: request.isWindow ? objection : undefined,
    });
    cancel();
  } else if (hold && (!isReadingMethod(method) || (isSignedIn && isSignOutUrl(url)))) {
    const body = excerptOf(request.body());
    hold.add({ write: { kind: "request", method, url: excerptOf(url), body }, url, send, cancel });
  } else if (hold && request.isDocument) {
    hold.delayNavigation(pass);
  } else {
    pass();
  }
}

/**
 * Screens requests before they leave, redirects included. Unlike the proxy it sees whole URLs, and
 * a navigation that it stops leaves the page as it was. It covers every request of a tab that has a
 * browser to itself, a borrowed page's own, and otherwise the page's navigations.
 */
export async function filterRequests(
  { session: page, browser, loan }: Tab,
  rules: RequestRules,
): Promise<void> {
  const session = browser ?? page;
  const awaitingAnswer = new Map<string, () => void>();
  const sendHeld = (requestId: string): Promise<void> =>
    new Promise((answered, dropped) => {
      awaitingAnswer.set(requestId, answered);
      session.send("Fetch.continueRequest", { requestId, interceptResponse: true }).catch(dropped);
    });

  session.on("Fetch.requestPaused", (event) => {
    const paused = pausedSchema.parse(event);
    const { requestId, frameId, resourceType, request } = paused;
    const pass = (): void => session.tell("Fetch.continueRequest", { requestId });
    if (paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined) {
      pass();
      awaitingAnswer.get(requestId)?.();
      awaitingAnswer.delete(requestId);
      return;
    }
    const isDocument = resourceType === "Document";
    screenRequest(
      {
        url: request.url,
        method: request.method,
        body: () => bodyOf(request),
        isDocument,
        isWindow: isDocument && rules.isWindow(frameId),
        pass,
        send: () => sendHeld(requestId),
        cancel: () => session.tell("Fetch.failRequest", { requestId, errorReason: "Aborted" }),
      },
      rules,
    );
  });
  const patterns = [browser || loan ? {} : { resourceType: "Document" }];
  await session.send("Fetch.enable", { patterns });
  // A service worker could answer for a forbidden URL from its cache.
  if (rules.forbidden.urls.length > 0)
    await page.send("Network.setBypassServiceWorker", { bypass: true });
}

/** A file or a stream is a part without bytes. */
function bodyOf({ postDataEntries }: Paused["request"]): string {
  return postDataEntries
    .map(({ bytes }) =>
      bytes === undefined ? "(a file)" : Buffer.from(bytes, "base64").toString(),
    )
    .join("");
}
