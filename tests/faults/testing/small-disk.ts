import { execFileSync, spawnSync } from "node:child_process";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";

const BYTES = 2 ** 21;

/** Lays a small file system over a folder until the test ends. Nothing, where that is not allowed. */
export function mountSmallDisk(folder: string) {
  const { status } = spawnSync("mount", ["-t", "tmpfs", "-o", `size=${BYTES}`, "tmpfs", folder]);
  if (status !== 0) return undefined;
  onTestFinished(() => void execFileSync("umount", ["--lazy", folder]));
  const ballast = join(folder, "ballast");
  return {
    fill: () => expect(writeFile(ballast, Buffer.alloc(2 * BYTES))).rejects.toThrow("ENOSPC"),
    free: () => rm(ballast),
  };
}
