import type { Page } from "playwright-core";

// The package's public types. They import nothing of the lab's, which is bundled without its own.

export interface Agent {
  readonly name: string;
  readonly version: number;
  /**
   * Carries out an instruction on a Chromium page, from where that stands. It rejects for bad
   * options, and when the page, the site or the lab fails. Any other end is in the result.
   */
  run(page: Page, instruction: string, options?: RunOptions): Promise<RunResult>;
}

export interface RunOptions {
  /** Asked before each write is sent. Unless it gives `true`, the run ends as `declined`. */
  approve?(write: PendingWrite): boolean | Promise<boolean>;
  /** `none` sends writes unasked, unless a critic vetoes them. By default writes are held, and without `approve`, declined. */
  approval?: "writes" | "none";
  /** Paths or URLs that only read, whatever the method. */
  readOnlyUrls?: string[];
  /** Phrases of the controls that may not be worked, and of the URLs that may not be asked for. */
  forbidden?: { controls?: string[]; urls?: string[] };
  /** What the page may reach during the run, besides its own origin. */
  origins?: string[];
  /** The values of the instruction's `{{name}}`s. They are typed into the page, and shown nowhere else. */
  secrets?: Record<string, string>;
  /** Ends the run as soon as it holds, and decides `success`. An agent that cannot finish needs one. */
  check?: Check;
  /** What can be uploaded: each file's contents, by its name. */
  files?: Record<string, string | { base64: string }>;
  /** By default 20. */
  maxSteps?: number;
  /** How long the page may take to answer. By default 30. */
  pageSeconds?: number;
  /** The name of a site in the lab, whose operating rules the agent's critic then applies. */
  site?: string;
}

/** Passes when all of its parts hold. */
export interface Check {
  urlIncludes?: string;
  textVisible?: string | string[];
  textAbsent?: string | string[];
  /** The value of each field, by its label. */
  fields?: Record<string, string | number | boolean>;
  download?: { nameIncludes?: string; textIncludes?: string };
}

export interface RunResult {
  /** `finished` says that the agent stopped, and not that it was right: see `success`. */
  ending:
    | "checked"
    | "finished"
    | "gave-up"
    | "declined"
    | "vetoed"
    | "step-limit"
    | "stuck"
    | "page-failed";
  /** Whether the check held. Without one, null, or false if it gave up, was declined or was vetoed. */
  success: boolean | null;
  /** What the agent said when it finished. */
  answer: string | null;
  steps: Step[];
  /** The write that was declined, or that the agent's critic vetoed. */
  pending: PendingWrite | null;
  /** Asked for by the page, and not among `origins`. */
  blockedOrigins: string[];
}

export interface Step {
  /** Of the page on which the agent acted. */
  url: string;
  /** Absent when the agent found none to take. */
  action?: Action;
  /** What it was aimed at, in words, such as `button "Save"`. */
  target: string | null;
  /** Why it could not be carried out. */
  refusal?: string;
}

export interface Action {
  /** Such as `click`, `type`, `select`, `scroll`, `key` or `finish`. */
  type: string;
  element?: string;
  point?: [x: number, y: number];
  to?: [x: number, y: number];
  text?: string;
  keys?: string;
  direction?: "up" | "down" | "left" | "right";
  status?: "done" | "impossible";
}

/** A step whose writes have not been sent. It holds no secret. */
export interface PendingWrite extends Step {
  action: Action;
  /** What the agent's critic made of the action, if it has one. The score is from 0 to 1. */
  critique?: { score: number; accepted: boolean };
  requests: (
    | { kind: "request"; method: string; url: string; body: string }
    | { kind: "socket"; url: string; body: string }
    | { kind: "confirm"; url: string; message: string }
  )[];
}

export interface LabOptions {
  /** The lab's address. By default `TANDEM_URL`. */
  url?: string;
  /** A token that may use agents. By default `TANDEM_TOKEN`. */
  token?: string;
}
