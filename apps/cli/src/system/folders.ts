// The launcher needs these before anything is installed, so they live beside it.
export { cacheFolder, checkout, homeFolder, isRoot } from "../../../../bin/folders.js";
