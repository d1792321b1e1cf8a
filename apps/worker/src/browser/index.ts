export { Chromium, type ChromiumOptions } from "./chromium.ts";
export { MiniwobEnvironment, type MiniwobOptions } from "./miniwob/environment.ts";
export { ensureMiniwobPages, type PagesOptions } from "./miniwob/pages.ts";
export { type SessionOptions, SiteSession } from "./site/session.ts";
export type { WritePolicy } from "./site/write-hold.ts";
