import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export type Contents = string | Uint8Array;

/** A folder with these files, removed when the test ends. */
export async function folderOf(files: Record<string, Contents>): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "tandem-files-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [path, contents] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), contents);
  }
  return folder;
}

export async function fileOf(contents: Contents, name = "data.jsonl"): Promise<string> {
  return join(await folderOf({ [name]: contents }), name);
}

export function lines(...rows: unknown[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}
