export * from "./dialect.ts";
export * from "./dialects.ts";
export * from "./read.ts";
export * from "./space.ts";
export { readTag, tagsHelp, writeTags } from "./syntax/tags.ts";
export * from "./write.ts";
