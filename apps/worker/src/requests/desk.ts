import type { RequestInput, RequestName, RequestOutput } from "@tandem/core/requests";
import type { Store } from "@tandem/db";
import type { Logger } from "pino";
import type { Workbench } from "../runner/workbench.ts";
import type { OpenPages } from "./open-pages.ts";

/** What a lane's process offers the requests that it answers. */
export interface Desk {
  /** The id of the worker that it belongs to. */
  worker: string;
  store: Store;
  workbench: Workbench;
  logger: Logger;
  pages: OpenPages;
  /** Aborts when the process is to end. Its worker then answers for what it had in hand. */
  leaving: AbortSignal;
}

/** Throws `InputError` for a request that is the client's mistake. */
export type Answerer<Name extends RequestName> = (
  input: RequestInput<Name>,
  desk: Desk,
) => Promise<RequestOutput<Name>>;
