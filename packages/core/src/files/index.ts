export { parseDocument, readDocument } from "./document.ts";
export { limits } from "./limits.ts";
export { decodeText } from "./text.ts";
