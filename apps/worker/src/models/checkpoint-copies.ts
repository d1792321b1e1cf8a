import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { messageOf } from "@tandem/core/common";
import { innerPathSchema } from "@tandem/core/experiments";
import { z } from "zod";
import type { TrainingHost } from "./backend.ts";

const NEWEST = "newest.json";

/** Written last, so that it names only a copy that is whole. */
const newestSchema = z.object({ step: z.int(), copy: z.uuid(), files: z.array(innerPathSchema) });

/**
 * Keeps the newest checkpoint of a folder under the home in the lab's bucket, where another machine
 * can resume from it. Without a bucket it does nothing. A failure costs only time, so it warns.
 */
export class CheckpointCopies {
  private readonly prefix: string;
  private copiedStep = 0;

  constructor(
    private readonly host: TrainingHost,
    private readonly folder: string,
  ) {
    this.prefix = `${relative(host.config.home, folder)}/`;
  }

  /** Before training. */
  fetch(): Promise<void> {
    return this.attempt("Could not fetch the checkpoint of an earlier attempt", async () => {
      const { objects } = this.host.store;
      const found = await objects.read(this.prefix + NEWEST);
      if (!found) return;
      const { step, copy, files } = newestSchema.parse(JSON.parse(Buffer.from(found).toString()));
      this.copiedStep = step;
      if (step <= (await this.newestStep())) return;

      const draft = join(this.folder, "fetching");
      await rm(draft, { recursive: true, force: true });
      for (const file of files) {
        const content = await objects.read(`${this.prefix}${copy}/${file}`);
        if (!content) throw new Error(`${file} is missing from ${objects.place}`);
        await mkdir(dirname(join(draft, file)), { recursive: true });
        await writeFile(join(draft, file), content);
      }
      await rm(this.checkpoint(step), { recursive: true, force: true });
      await rename(draft, this.checkpoint(step));
    });
  }

  /** While the trainer waits, since it deletes old checkpoints. */
  save(): Promise<void> {
    return this.attempt("Could not copy a checkpoint for other machines", async () => {
      const step = await this.newestStep();
      if (step <= this.copiedStep) return;
      this.copiedStep = step;
      const { objects } = this.host.store;
      const [root, copy] = [this.checkpoint(step), randomUUID()];
      const files = (await readdir(root, { recursive: true, withFileTypes: true }))
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => relative(root, join(parentPath, name)));
      for (const file of files) {
        await objects.write(`${this.prefix}${copy}/${file}`, await readFile(join(root, file)));
      }
      await objects.write(this.prefix + NEWEST, Buffer.from(JSON.stringify({ step, copy, files })));
      await this.deleteAllBut([NEWEST, copy]);
    });
  }

  /** Also those of the folders below this one. */
  remove(): Promise<void> {
    return this.attempt("Could not remove the copies of checkpoints", () => this.deleteAllBut([]));
  }

  private async deleteAllBut(kept: string[]): Promise<void> {
    const { objects } = this.host.store;
    for await (const { name } of objects.list(this.prefix)) {
      if (!kept.some((start) => name.startsWith(this.prefix + start))) await objects.delete(name);
    }
  }

  private checkpoint(step: number): string {
    return join(this.folder, `checkpoint-${step}`);
  }

  /** Of the checkpoints that the trainer has marked as whole, or 0. */
  private async newestStep(): Promise<number> {
    const names = existsSync(this.folder) ? await readdir(this.folder) : [];
    const steps = names
      .filter((name) => existsSync(join(this.folder, name, "whole")))
      .map((name) => Number(name.match(/^checkpoint-(\d+)$/)?.[1] ?? 0));
    return Math.max(0, ...steps);
  }

  private async attempt(failure: string, work: () => Promise<void>): Promise<void> {
    const { config, job } = this.host;
    if (config.s3) await work().catch((error) => job.warn(`${failure}: ${messageOf(error)}`));
  }
}
