export { Chromium } from "./chromium.ts";
export { succeedsWithin } from "./deadline.ts";
export { PageDriver } from "./driver/page-driver.ts";
export { gestureSchema } from "./driver/protocol.ts";
export { ElementIds } from "./site/element-ids.ts";
export { hidePasswords } from "./site/passwords.ts";
export { type SessionOptions, SiteSession, VIEWPORT } from "./site/session.ts";
export type { WritePolicy } from "./site/write-hold.ts";
