// The launcher needs these before anything is installed, so they live beside it.
export * from "../../../../bin/folders.js";
