import { EventEmitter } from "node:events";
import { type SQL, sql } from "drizzle-orm";
import pg from "pg";

const CHANNEL = "tandem";

/** An expression that wakes the topic's watchers, in every process, when its statement commits. */
export function notice(topic: string | SQL): SQL {
  return sql`pg_notify(${CHANNEL}, ${topic})`;
}

export interface Watch {
  /** True on a notice since the last call, or false after so long. A notice can be lost. */
  next(milliseconds: number): Promise<boolean>;
  /** Also ends a wait in progress. */
  close(): void;
}

/** PostgreSQL's notifications, on one connection that opens on first use and again after a break. */
export class Notices {
  private readonly topics = new EventEmitter().setMaxListeners(0);
  private listening: Promise<pg.Client> | undefined;
  private closed = false;

  constructor(private readonly databaseUrl: string) {}

  async watch(topic: string): Promise<Watch> {
    let noticed = false;
    let wake: (() => void) | undefined;
    const onNotice = (): void => {
      noticed = true;
      wake?.();
    };
    await this.listen();
    this.topics.on(topic, onNotice);
    return {
      next: async (milliseconds) => {
        // During an outage the wait runs out, and the caller's own query reports the cause.
        if (!this.closed) this.listen().catch(() => undefined);
        let timer: NodeJS.Timeout | undefined;
        if (!noticed) {
          await new Promise<void>((resolve) => {
            wake = resolve;
            timer = setTimeout(resolve, milliseconds);
          });
        }
        clearTimeout(timer);
        const woken = noticed;
        noticed = false;
        return woken;
      },
      close: () => {
        this.topics.off(topic, onNotice);
        onNotice();
      },
    };
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.allSettled([this.listening?.then((client) => client.end())]);
  }

  private listen(): Promise<pg.Client> {
    if (this.listening) return this.listening;
    const client = new pg.Client({ connectionString: this.databaseUrl });
    const listening = client
      .connect()
      .then(() => client.query(`listen ${CHANNEL}`))
      .then(() => client);
    const forget = (): void => {
      if (this.listening === listening) this.listening = undefined;
    };
    client.on("notification", ({ payload = "" }) => this.topics.emit(payload));
    client.on("error", forget).on("end", forget);
    listening.catch(forget);
    this.listening = listening;
    return listening;
  }
}
