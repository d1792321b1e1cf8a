// Runs before the development scripts, so that they work on a fresh clone.
import { install } from "./install.js";

await install();
