import type { Chromium } from "@tandem/browser";
import type { Environment, EpisodeStopped, WorkerSuite } from "@tandem/core/environments";
import type { Database, Site, Store } from "@tandem/db";
import type { Config } from "../config.ts";
import type { SiteLease } from "./site/environment.ts";

/** What a process offers the environments that it opens. */
export interface EnvironmentHost {
  chromium: Chromium;
  store: Store;
  config: Config;
  log(message: string): void;
  /** Stores a PNG file and returns its name for `Screen.image`. Without it, none is taken. */
  saveScreenshot?: (image: Uint8Array) => Promise<string>;
  /** A job is given its place on a site before it starts. */
  hasTurn?(site: Site): boolean;
  /** How long to wait while other episodes have the site. By default, for as long as it takes. */
  waitMs?: number;
  /** Called often during that wait. It may throw to stop. */
  onWait?(): void;
  /** Told when a change to its site has closed an episode, which may be between two steps. */
  onStopped?(stop: EpisodeStopped): void;
}

/** After `close`, a `reset` opens it again. */
export type OpenEnvironment = Environment & { close(): Promise<void> };

/** What the worker's main process offers a kind that lists its suites. */
export interface ListingHost extends Pick<EnvironmentHost, "config" | "log"> {
  /** The worker is stopping. */
  signal: AbortSignal;
}

export interface SuiteListing {
  suites: WorkerSuite[];
  /** Why others are missing, such as a folder that cannot be read. */
  problems: string[];
}

/** Lends the app that a task plays on, to be explored or to play other tasks. */
export interface AppLender {
  /** For one episode. The last lease must have ended. */
  lease(task: string): Promise<SiteLease>;
  close(): Promise<void>;
}

/** How a worker runs one kind of environment. Nothing has a default. */
export interface EnvironmentRuntime {
  open(host: EnvironmentHost): Promise<OpenEnvironment>;
  /** Null if its tasks are pages of their own, and no app's. */
  lender: ((host: EnvironmentHost) => AppLender) | null;
  /** It holds nothing that others wait for, so it stays open between episodes. */
  staysOpen: boolean;
  /** It depends on a server, so an outside agent's episode that it breaks off does not count. */
  failsByItself: boolean;
  /** Hashes what decides its episodes. If that cannot be done, null: no other run reuses its stages. */
  fingerprint: {
    name: string;
    read(config: Config): string;
    /** It tells which workers can play, and covers too little for another run to reuse a stage. */
    isPartial?: true;
  } | null;
  /** Reads the suites that only workers know. It is called again when `fingerprint` changes. */
  suites: ((host: ListingHost) => Promise<SuiteListing>) | null;
  /** The lab's site that a task plays on, and how many episodes may be there at one time. */
  siteOf:
    | ((db: Database, task: string) => Promise<{ name: string; places: number } | undefined>)
    | null;
}
