import type { Fields } from "../common/index.ts";
import type { Action, Screen } from "../gui/index.ts";
import type { HeldWrite } from "./sites/writes.ts";

/** A disposable copy of an app, with no task. */
export interface Sandbox {
  /** Puts the data back, and opens the start page. */
  reset(): Promise<Screen>;
  /** After a `refusal` the page may be broken, until the next reset. */
  step(action: Action): Promise<{
    screen: Screen;
    refusal?: string;
    /** What the page sent. Only watched where the state is not read. */
    writes: HeldWrite[];
  }>;
  /** Nothing where the app's data cannot be read. */
  readState(): Promise<Fields | undefined>;
}
