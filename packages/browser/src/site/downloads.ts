import { readFile, stat } from "node:fs/promises";
import type { DownloadedFile } from "@tandem/core/environments";
import type { Download, Element } from "@tandem/core/gui";
import type { Download as Transfer } from "playwright-core";
import { withDeadline } from "../deadline.ts";
import type { Timeouts } from "../timeouts.ts";

const MOST_DOWNLOADS = 20;
const MOST_BYTES = 20 * 2 ** 20;
/** A step waits this long for a file to arrive, and a later screen tells of it. */
const AWAITED_MS = 10_000;
/** One that takes longer is cancelled, or it could fill the disk. */
const LONGEST_MS = 60_000;

/** Stores a file, and returns its name for `Download.file`. */
export type SaveDownload = (name: string, bytes: Uint8Array) => Promise<string>;

interface Entry {
  name: string;
  state: "running" | "failed" | "done";
  size?: number;
  bytes?: Buffer;
  file?: string;
}

/** The files that a session's pages have downloaded. */
export class Downloads {
  private readonly entries: Entry[] = [];
  /** How many had started when the last screen was read. */
  private told = 0;
  private expectedMs = 0;

  constructor(
    private readonly timeouts: Timeouts,
    /** The browser's copy of each is deleted, unless the browser is someone else's. */
    private readonly deletes: boolean,
    private readonly save?: SaveDownload,
  ) {}

  /** For a check. A file that is too large to keep has no text. */
  get files(): DownloadedFile[] {
    return this.done.map(({ name, bytes }) => ({ name, text: () => bytes?.toString() ?? "" }));
  }

  /** What a browser would say of each, beside the page. */
  get notices(): Element[] {
    const words = { running: "Downloading", failed: "Could not download", done: "Downloaded" };
    return this.entries.map(({ name, state }, index) => ({
      id: `download-${index + 1}`,
      role: "status",
      text: `${words[state]} ${name}`,
    }));
  }

  add(transfer: Transfer): void {
    const entry: Entry = { name: transfer.suggestedFilename(), state: "running" };
    const giveUp = (): Promise<void> => {
      entry.state = "failed";
      // This fails only when the browser has gone, and the download with it.
      return transfer.cancel().catch(() => undefined);
    };
    if (this.entries.length === MOST_DOWNLOADS) {
      void giveUp();
      return;
    }
    this.entries.push(entry);
    receive(transfer, this.deletes).then(
      (file) => Object.assign(entry, file, { state: "done" }),
      giveUp,
    );
  }

  /** Something has happened that a download may follow within this time. */
  expect(milliseconds: number): void {
    this.expectedMs = Math.max(this.expectedMs, milliseconds);
  }

  /** Waits for those that have started since the last call, and stores them. Returns all so far. */
  async settle(): Promise<Download[]> {
    const { entries, told, timeouts } = this;
    if (this.expectedMs > 0) await timeouts.until(this.expectedMs, () => entries.length > told);
    this.expectedMs = 0;
    await timeouts.until(AWAITED_MS, () =>
      entries.slice(told).every((each) => each.state !== "running"),
    );
    this.told = entries.length;
    for (const entry of this.done)
      if (entry.bytes) entry.file ??= await this.save?.(entry.name, entry.bytes);
    return this.done.map(({ name, size = 0, file }) => ({ name, size, ...(file && { file }) }));
  }

  private get done(): Entry[] {
    return this.entries.filter(({ state }) => state === "done");
  }
}

async function receive(
  transfer: Transfer,
  deletes: boolean,
): Promise<Pick<Entry, "size" | "bytes">> {
  const path = await withDeadline("The download", LONGEST_MS, transfer.path());
  const { size } = await stat(path);
  const bytes = size <= MOST_BYTES ? await readFile(path) : undefined;
  if (deletes) await transfer.delete();
  return { size, bytes };
}
