import type { Page, ViewportSize } from "playwright-core";
import type { Tab } from "../chromium.ts";
import { succeedsWithin, withDeadline } from "../deadline.ts";
import { Loan } from "./loan.ts";
import { Relay } from "./relay.ts";

const ANSWER_MS = 30_000;
const IDLE_MS = 3_000;

/** Whatever is set through our session goes when that is detached. */
async function attach(page: Page, loan: Loan): Promise<Tab> {
  const own = await page.context().newCDPSession(page);
  loan.onEnd(() => own.detach());
  const { targetId } = (await own.send("Target.getTargetInfo")).targetInfo;
  return {
    page,
    events: loan.events,
    loan,
    session: new Relay(own).root,
    targetId,
    attach: (popUp) => attach(popUp, loan),
    close: async () => void (await succeedsWithin(ANSWER_MS, page.close())),
  };
}

/** Someone else's page as a tab, whose `close` gives it back. */
export async function borrowTab(page: Page): Promise<{ tab: Tab; viewport: ViewportSize }> {
  // The driver cannot wait for requests that began before it came. Some pages never come to rest.
  await succeedsWithin(IDLE_MS, page.waitForLoadState("networkidle", { timeout: IDLE_MS }));
  const loan = new Loan(page);
  const preparing = Promise.all([
    attach(page, loan),
    page.viewportSize() ?? page.evaluate(() => ({ width: innerWidth, height: innerHeight })),
  ]);
  try {
    const [tab, viewport] = await withDeadline("Preparing the page", ANSWER_MS, preparing);
    return { tab: { ...tab, close: () => loan.end() }, viewport };
  } catch (error) {
    await loan.end();
    throw error;
  }
}
