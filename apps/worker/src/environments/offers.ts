import { messageOf } from "@tandem/core/common";
import type { SuiteOffer } from "@tandem/core/environments";
import { saveWorkerSuite } from "@tandem/db";
import type { SchedulerContext } from "../orchestration/context.ts";
import type { EnvironmentRuntime } from "./runtime.ts";
import { runtimes } from "./runtimes.ts";

/** A reading with problems may have lacked only the network. */
const RETRY_MS = 300_000;

type Host = Pick<SchedulerContext, "store" | "config" | "logger" | "fingerprints" | "stopping">;

/** The suites that this worker reads from its own files, by kind. */
export class SuiteOffers {
  readonly current: Record<string, SuiteOffer> = {};
  private readonly readings = new Map<string, { from: string; until: number }>();

  constructor(
    private readonly host: Host,
    private readonly onRead: () => void,
  ) {}

  /** Starts to read each kind whose part of the fingerprint has changed. It does not wait. */
  refresh(): void {
    for (const [kind, { suites, fingerprint }] of Object.entries(runtimes)) {
      if (!suites || this.current[kind]?.isReading) continue;
      const from = (fingerprint && this.host.fingerprints.current[fingerprint.name]) ?? "";
      const last = this.readings.get(kind);
      if (last?.from !== from || Date.now() > last.until) void this.read(kind, suites, from);
    }
  }

  private async read(
    kind: string,
    list: NonNullable<EnvironmentRuntime["suites"]>,
    from: string,
  ): Promise<void> {
    const { store, config, logger, stopping: signal } = this.host;
    const offer: SuiteOffer = { isReading: false, suites: [], problems: [] };
    const isRetry = this.readings.get(kind)?.from === from;
    this.current[kind] = { ...offer, ...(isRetry && this.current[kind]), isReading: true };
    try {
      const { suites, problems } = await list({ config, signal, log: (line) => logger.info(line) });
      offer.problems.push(...problems);
      for (const suite of suites)
        offer.suites.push({ name: suite.name, hash: await saveWorkerSuite(store.db, suite) });
    } catch (error) {
      offer.problems.push(messageOf(error));
    }
    const until = offer.problems.length > 0 ? Date.now() + RETRY_MS : Number.POSITIVE_INFINITY;
    this.readings.set(kind, { from, until });
    this.current[kind] = offer;
    if (signal.aborted) return;
    for (const problem of offer.problems) logger.warn({ kind }, problem);
    this.onRead();
  }
}
