import type { LiveProtocolName } from "./protocols.ts";

/** What is true of one kind of environment. Nothing has a default. The worker has how to run it. */
export interface EnvironmentKind<Name extends string = string> {
  name: Name;
  /** Matches its tasks' ids and no others. The groups `suite` and `name` outlast a task's versions. */
  taskId: RegExp;
  /** The tasks of each built-in suite. */
  suites: Record<string, readonly string[]>;
  /** The names that no own suite may take. */
  reservedNames: RegExp | null;
  /** If workers read its suites from their own files: what to do when none has one. */
  workerSetup: string | null;
  /** Those that can score it. The first is the default. */
  protocols: [LiveProtocolName, ...LiveProtocolName[]];
  /** Random actions do no harm. Otherwise only a site that is declared disposable is explored. */
  disposable: boolean;
  /** A suite's tasks share one app, which can be opened without them. */
  hasApp: boolean;
  /** It can stop what a page sends, so a critic's veto acts there. */
  stopsWrites: boolean;
  /** If its pages hold only their task, and end each episode themselves: their size. */
  taskOnlyViewport: { width: number; height: number } | null;
}
