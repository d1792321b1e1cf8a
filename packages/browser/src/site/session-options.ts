import type { Files, Forbidden, SiteAccess } from "@tandem/core/environments";
import type { Dialog, ViewportSize } from "playwright-core";
import type { Tab } from "../chromium.ts";
import type { SaveDownload } from "./downloads.ts";
import type { WritePolicy } from "./write-hold.ts";

export const VIEWPORT = { width: 1280, height: 720 };

export interface SessionOptions {
  site: SiteAccess;
  /** By default 1280 by 720. */
  viewport?: ViewportSize;
  forbidden?: Forbidden;
  /** Without it, nothing is held. */
  writes?: WritePolicy;
  /** Stores a PNG file and returns its name for `Screen.image`. Without it, none is taken. */
  saveScreenshot?: (image: Uint8Array) => Promise<string>;
  /** Without it, a download is only named and checked. */
  saveDownload?: SaveDownload;
  /** What can be uploaded. */
  files?: Files;
  /** False makes each step quicker, where no check has `textVisible`. */
  readsText?: boolean;
  /** A server's error that follows an action is shown to the agent, and is not the site's failure. */
  showsServerErrors?: boolean;
  /** No screen shows a password, not even one that this session's own actions typed. */
  hidesTypedPasswords?: boolean;
  /** How long one call to the page may take. */
  deadlineMs?: number;
  /** A person or their script acts, and the page reports what they do. */
  recording?: boolean;
  /** Told of each dialog, which then stays open. A recording without it accepts them all. */
  onDialog?(dialog: Dialog): void;
  /** Told of each pop-up, once its document has loaded. */
  onWindow?(tab: Tab): Promise<void>;
}
