#!/usr/bin/env node
// The launcher has no dependencies: it installs them, then runs the command line from its source.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runSource } from "./build.js";
import { checkout } from "./folders.js";
import { checkSystem, install } from "./install.js";
import { holdCopy, isPackage } from "./package.js";

// npm runs scripts in the checkout, but paths are the caller's.
if (process.env.INIT_CWD && process.cwd() === checkout) process.chdir(process.env.INIT_CWD);

if (isPackage()) {
  checkSystem();
  const copy = await holdCopy();
  await import(pathToFileURL(join(copy, "bin", "tandem.js")).href);
} else {
  await install();
  await runSource(join(checkout, "apps", "cli", "src", "main.ts"));
}
