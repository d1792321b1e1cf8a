export { startServer } from "./server.ts";
export { named, testChromium } from "./setup.ts";
export { startSite } from "./site.ts";
