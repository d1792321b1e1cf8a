import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Files } from "@tandem/core/environments";

/** Puts a suite's files on disk, where a person can pick them, for as long as `work` takes. */
export async function withFilesOnDisk<T>(
  files: Files,
  work: (paths: Record<string, string>) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "tandem-uploads-"));
  try {
    const paths = Object.entries(files).map(async ([name, contents]): Promise<[string, string]> => {
      const path = join(folder, basename(name));
      await writeFile(
        path,
        typeof contents === "string" ? contents : Buffer.from(contents.base64, "base64"),
      );
      return [name, path];
    });
    return await work(Object.fromEntries(await Promise.all(paths)));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
