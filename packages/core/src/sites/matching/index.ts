// These run inside pages too, so they import nothing: zod would be parsed again in every frame.
export { hasPhrase, isPhrase, urlHasPhrase } from "./phrases.ts";
export { plainPath, withWebScheme } from "./url-spelling.ts";
