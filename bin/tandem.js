#!/usr/bin/env node
// The launcher has no dependencies: it installs them, then runs the command line from its source.
import { checkout, install } from "./install.js";

// npm runs scripts in the checkout, but paths are the caller's.
if (process.env.INIT_CWD && process.cwd() === checkout) process.chdir(process.env.INIT_CWD);

await install();
const { register } = await import("tsx/esm/api");
register({ tsconfig: false });
// biome-ignore lint/style/noRestrictedImports: the launcher stands above every app.
await import("../apps/cli/src/main.ts");
