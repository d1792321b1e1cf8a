import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "@tandem/core/common";
import type { WorkerFingerprint } from "@tandem/core/experiments";
import { hashJson } from "@tandem/db";
import { checkout } from "../../../../bin/folders.js";
import type { Config } from "../config.ts";
import { runtimes } from "../environments/runtimes.ts";
import { FolderHash } from "../folder-hash.ts";

/** All that a worker can load. New files count unless they are ignored, so none is forgotten. */
const CODE = ["apps/worker", "packages", "bin/build.js", "package-lock.json"];
/** Tests and notes, and what installing, packing or running leaves. Without them a clone and a package are alike. */
const NOT_CODE =
  /^(\..*|node_modules|dist|venv|__pycache__|tests|testing|fixtures|.*\.(test\.ts|md|tsbuildinfo|egg-info|log))$/;

const VERSION_DEADLINE_MS = 20_000;

const codeFiles = new FolderHash(NOT_CODE);

export const hashOfCode = (root: string): string => codeFiles.of(root, CODE);

/** What this process was loaded from. */
export const loadedCode = hashOfCode(checkout);

/** Follows what a worker computes with, which may change while it runs. */
export class Fingerprints {
  /** Another object after each change, also one that undoes the last. */
  current: WorkerFingerprint;
  private browser: { stamp: number | undefined; version: string } | undefined;

  constructor(private readonly config: Config) {
    this.current = this.refresh();
  }

  refresh(): WorkerFingerprint {
    // Runners and the trainer start from the files as they are now, while this process keeps its own.
    const onDisk = hashOfCode(checkout);
    const code = onDisk === loadedCode ? onDisk : hashJson([loadedCode, onDisk]);
    const read = { code, ...this.readEnvironments(), browser: this.readBrowser() };
    if (!isDeepStrictEqual(read, this.current)) this.current = read;
    return this.current;
  }

  private readEnvironments(): WorkerFingerprint {
    const parts: WorkerFingerprint = {};
    for (const part of Object.values(runtimes).flatMap(({ fingerprint }) => fingerprint ?? [])) {
      try {
        parts[part.name] = part.read(this.config);
      } catch (error) {
        // The worker can do other work, and a job that needs this part fails with this cause.
        parts[part.name] = messageOf(error);
      }
    }
    return parts;
  }

  private readBrowser(): string {
    const { chromium } = this.config;
    const stamp = statSync(chromium, { throwIfNoEntry: false })?.ctimeMs;
    if (!this.browser || this.browser.stamp !== stamp) {
      const options = { encoding: "utf8", timeout: VERSION_DEADLINE_MS } as const;
      const { stdout, error } = spawnSync(chromium, ["--version"], options);
      // Distributions add their own release to the line.
      const version = error?.message ?? stdout.match(/\d+(\.\d+)+/)?.[0] ?? stdout;
      this.browser = { stamp, version };
    }
    return this.browser.version;
  }
}
