import { EnvironmentError, PageError } from "@tandem/core/environments";
import type { Tab } from "../chromium.ts";
import { Overdue } from "../deadline.ts";

/** With no screen of the page between them. */
const MOST_DIALOGS = 20;

/** Follows what a page does of its own accord. Its first failure stands for good. */
export class PageWatch {
  failure?: EnvironmentError;
  /** Calls that are under way. */
  calls = 0;
  private dialogs = 0;
  private interrupt?: (failure: EnvironmentError) => void;

  constructor({ events }: Tab) {
    events.on("dialog", () => {
      if (++this.dialogs > MOST_DIALOGS) this.fail("The page opens dialogs without end");
    });
  }

  /** A failure that the page announces ends the call in progress, which might never end itself. */
  async guard<T>(work: () => Promise<T>): Promise<T> {
    if (this.failure) throw this.failure;
    this.calls++;
    try {
      return await new Promise<T>((resolve, reject) => {
        this.interrupt = reject;
        work().then(resolve, reject);
      });
    } catch (error) {
      if (error instanceof Overdue) this.fail(`The page hangs. ${error.message}`);
      if (error instanceof EnvironmentError) this.failure ??= error;
      throw this.failure ?? error;
    } finally {
      this.calls--;
    }
  }

  notePageRead(): void {
    this.dialogs = 0;
  }

  private fail(cause: string): void {
    this.failure ??= new PageError(cause);
    this.interrupt?.(this.failure);
  }
}
