import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Software } from "@tandem/core/experiments";
import { checkout } from "../../../../bin/folders.js";
import manifest from "../../../../package.json" with { type: "json" };
import { loadedCode } from "./fingerprints.ts";

/** Null without git or a checkout. An installed package may lie inside some other repository. */
function git(...parameters: string[]): string | null {
  if (!existsSync(join(checkout, ".git"))) return null;
  const { status, stdout } = spawnSync("git", ["--no-optional-locks", ...parameters], {
    cwd: checkout,
    encoding: "utf8",
  });
  return status === 0 ? stdout.trim() : null;
}

/** Read as the worker starts: the files may change later, but the code that it runs does not. */
export const software: Software = {
  tandem: manifest.version,
  commit: git("rev-parse", "HEAD"),
  modified: Boolean(git("status", "--porcelain", "--untracked-files=no")),
  node: process.versions.node,
  code: loadedCode,
  operations: {},
};
