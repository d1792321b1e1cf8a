import type { Page, ViewportSize } from "playwright-core";
import { borrowTab } from "../borrowed/tab.ts";
import type { Chromium } from "../chromium.ts";
import { PageDriver } from "../driver/page-driver.ts";
import { BlockedOrigins } from "./blocked-origins.ts";
import { OriginProxy } from "./origin-proxy.ts";
import { type SessionOptions, VIEWPORT } from "./session-options.ts";

export const SITE_SCRIPT = new URL("../page/site.ts", import.meta.url);
const RECORDER_SCRIPT = new URL("../page/recorder.ts", import.meta.url);

/** The page that a session works. */
export interface SessionPage {
  driver: PageDriver;
  viewport: ViewportSize;
  blocked: BlockedOrigins;
  /** A borrowed page has neither. */
  own?: { chromium: Chromium; originProxy: OriginProxy };
}

/** A page in a clean context with the site's sign-in, behind a proxy that reaches only its origins. */
export async function openPage(chromium: Chromium, options: SessionOptions): Promise<SessionPage> {
  const { site, viewport = VIEWPORT, deadlineMs, recording, readsText = true } = options;
  const { controls = [], urls = [] } = options.forbidden ?? {};
  const blocked = new BlockedOrigins();
  const originProxy = await OriginProxy.open(site, (origin) => blocked.add(origin));
  try {
    const driver = await PageDriver.open(chromium, {
      script: recording ? RECORDER_SCRIPT : SITE_SCRIPT,
      viewport,
      deadlineMs,
      context: {
        proxy: originProxy.proxy,
        storageState: site.signIn,
        httpCredentials: site.basicAuth,
        acceptDownloads: true,
      },
      alone: options.writes !== undefined || controls.length + urls.length > 0,
      readsText,
    });
    return { driver, viewport, blocked, own: { chromium, originProxy } };
  } catch (error) {
    originProxy.close();
    throw error;
  }
}

/** Someone else's page, from where it stands. Closing its driver gives it back. */
export async function borrowPage(page: Page, options: SessionOptions): Promise<SessionPage> {
  const { deadlineMs, readsText = true } = options;
  const { tab, viewport } = await borrowTab(page);
  try {
    const settings = { script: SITE_SCRIPT, viewport, deadlineMs, readsText };
    const driver = await PageDriver.borrow(tab, settings);
    return { driver, viewport, blocked: new BlockedOrigins() };
  } catch (error) {
    await tab.close();
    throw error;
  }
}
