import { appendFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Step } from "@tandem/core/gui";
import { sha256 } from "@tandem/db";
import { readIfPresent } from "@tandem/db/files";

/** Demonstrations on disk, in Tandem's own format. Each episode is written as soon as it is whole. */
export class DemonstrationFolder {
  private constructor(
    private readonly path: string,
    private text: string,
  ) {}

  static async open(path: string): Promise<DemonstrationFolder> {
    await mkdir(join(path, "screens"), { recursive: true });
    const text = (await readIfPresent(join(path, "steps.jsonl"))) ?? "";
    return new DemonstrationFolder(path, text);
  }

  has(episode: string): boolean {
    return this.text.includes(JSON.stringify(episode));
  }

  /** Returns its path within the folder. */
  async addScreenshot(image: Uint8Array): Promise<string> {
    const name = `screens/${sha256(image).slice(0, 16)}.png`;
    await writeFile(join(this.path, name), image);
    return name;
  }

  async add(steps: readonly Step[]): Promise<void> {
    // An editor may have left the last line without its end.
    const gap = this.text === "" || this.text.endsWith("\n") ? "" : "\n";
    const lines = `${gap}${steps.map((step) => JSON.stringify(step)).join("\n")}\n`;
    await appendFile(join(this.path, "steps.jsonl"), lines);
    this.text += lines;
  }
}
