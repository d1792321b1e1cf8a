import { setTimeout as sleep } from "node:timers/promises";
import { EnvironmentError, PageError } from "@tandem/core/environments";
import type { Tab } from "../chromium.ts";
import { Overdue } from "../deadline.ts";

export const DOWNLOAD = "The page started a download";
/** With no pause of `DIALOG_PAUSE_MS` between them. */
const MOST_DIALOGS = 20;
const DIALOG_PAUSE_MS = 600;

/** Follows what a page does of its own accord. Its first failure stands for good. */
export class PageWatch {
  failure?: EnvironmentError;
  private dialogs = 0;
  private interrupt?: (failure: EnvironmentError) => void;

  constructor({ page }: Tab) {
    page.on("download", () => this.fail(DOWNLOAD));
    page.context().on("dialog", () => {
      if (++this.dialogs > MOST_DIALOGS) this.fail("The page opens dialogs without end");
    });
  }

  /** A failure that the page announces ends the call in progress, which might never end itself. */
  async guard<T>(work: () => Promise<T>): Promise<T> {
    if (this.failure) throw this.failure;
    try {
      return await new Promise<T>((resolve, reject) => {
        this.interrupt = reject;
        work().then(resolve, reject);
      });
    } catch (error) {
      if (error instanceof Overdue) this.fail(`The page hangs. ${error.message}`);
      if (error instanceof EnvironmentError) this.failure ??= error;
      throw this.failure ?? error;
    }
  }

  /** After a dialog, waits until no more come. False if there was none. */
  async outlastDialogs(): Promise<boolean> {
    if (this.dialogs === 0) return false;
    for (let seen = 0; seen < this.dialogs && !this.failure; await sleep(DIALOG_PAUSE_MS))
      seen = this.dialogs;
    this.dialogs = 0;
    return true;
  }

  private fail(cause: string): void {
    this.failure ??= new PageError(cause);
    this.interrupt?.(this.failure);
  }
}
