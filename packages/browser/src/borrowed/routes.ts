import type { Frame, Page, Request, Route } from "playwright-core";
import type { PausedRequest } from "../paused-request.ts";

const EVERYTHING = (): boolean => true;

/** Playwright knows none for a service worker's request, or for a pop-up's first. */
export function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}

/**
 * Stops a borrowed page's requests through Playwright, which also sees those of its frames, workers
 * and pop-ups. The newest route is asked first, so its owner's routes get only what is passed on.
 */
export class Routes {
  private readonly seen = new WeakSet<Request>();
  private readonly paused = new Set<Route>();
  private readonly answers = new Set<Promise<unknown>>();

  constructor(
    private readonly page: Page,
    private readonly isOurs: (request: Request) => boolean,
    private readonly screen: (request: PausedRequest) => void,
  ) {}

  async start(): Promise<void> {
    // A page's routes come before its context's, which alone see its pop-ups.
    for (const owner of [this.page.context(), this.page]) await owner.route(EVERYTHING, this.pause);
  }

  /** What is still paused is cancelled first: without a route it would be sent. */
  async stop(): Promise<void> {
    for (const route of this.paused) this.cancel(route);
    await Promise.all(this.answers);
    // The context outlives a page that has closed.
    await Promise.allSettled(
      [this.page.context(), this.page].map((owner) => owner.unroute(EVERYTHING, this.pause)),
    );
  }

  private readonly pause = (route: Route, request: Request): void => {
    this.paused.add(route);
    const pass = (): void => this.answer(route, () => route.fallback());
    if (this.seen.has(request) || !this.isOurs(request)) {
      pass();
      return;
    }
    this.seen.add(request);
    const isDocument = request.isNavigationRequest();
    this.screen({
      url: request.url(),
      method: request.method(),
      body: () => request.postDataBuffer()?.toString() ?? "",
      isDocument,
      isWindow: isDocument && !frameOf(request)?.parentFrame(),
      pass,
      async send() {
        pass();
        if (!(await request.response()) && request.failure()?.errorText === "net::ERR_ABORTED")
          throw new Error("The page has given the request up");
      },
      cancel: () => this.cancel(route),
    });
  };

  private cancel(route: Route): void {
    this.answer(route, () => route.abort("aborted"));
  }

  /** An answer fails only when its request has gone. */
  private answer(route: Route, give: () => Promise<void>): void {
    if (!this.paused.delete(route)) return;
    const answer: Promise<unknown> = give()
      .catch(() => undefined)
      .finally(() => this.answers.delete(answer));
    this.answers.add(answer);
  }
}
