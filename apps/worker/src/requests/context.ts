import type { RequestInput, RequestName, RequestOutput } from "@tandem/core/serving";
import type { Store } from "@tandem/db";
import type { Logger } from "pino";
import type { RunnerContext } from "../runner/context.ts";
import type { OpenBrowsers } from "./open-browsers.ts";
import type { OpenPages } from "./open-pages.ts";

/** What a lane's process offers the requests that it answers. */
export interface RequestContext {
  /** The id of the worker that it belongs to. */
  worker: string;
  store: Store;
  runner: RunnerContext;
  logger: Logger;
  pages: OpenPages;
  browsers: OpenBrowsers;
  /** Aborts when the process is to end. Its worker then answers for what it had in hand. */
  leaving: AbortSignal;
}

/** Throws `InputError` for a request that is the client's mistake. */
export type Answerer<Name extends RequestName> = (
  input: RequestInput<Name>,
  context: RequestContext,
) => Promise<RequestOutput<Name>>;
