import { InputError } from "@tandem/core/common";
import type { Completion } from "@tandem/core/llm";
import {
  addLogOnce,
  addUsage,
  type Database,
  type Endpoint,
  findExperiment,
  listReplies,
  listRunUsage,
  listWaitingExperimentIds,
  type Spender,
  saveReplies,
  type UsageEntry,
} from "@tandem/db";

/** One answered request. */
export interface StoredReply {
  request: string;
  /** The number of its first sample. */
  first: number;
  completions: readonly Completion[];
  servedAs?: string;
  listedAs?: string;
}

/** A stage's account with one endpoint's model: its replies, failures and warnings. */
export class ReplyStore {
  private readonly warned = new Set<string>();

  private constructor(
    private readonly db: Database,
    private readonly endpoint: Endpoint,
    private readonly key: { stageKey: string; modelId: string },
    readonly spender: Extract<Spender, { stageKey: string }>,
  ) {}

  /** A stage that asks an endpoint belongs to one run. */
  static async open(
    db: Database,
    endpoint: Endpoint,
    key: { stageKey: string; modelId: string },
  ): Promise<ReplyStore> {
    const [experimentId] = await listWaitingExperimentIds(db, key.stageKey);
    const run = experimentId && (await findExperiment(db, experimentId));
    if (!run) throw new Error("The run has ended.");
    const source = run.recipe === "test-endpoint" ? "test" : "run";
    return new ReplyStore(db, endpoint, key, { source, experimentId, stageKey: key.stageKey });
  }

  async recall(request: string, most: number): Promise<Completion[]> {
    const kept = (await listReplies(this.db, this.key.stageKey, request)).slice(0, most);
    if (kept.length > 0) await this.add({ reused: kept.length });
    return kept;
  }

  /** Throws `InputError` if the run's earlier replies came from another model. This one is then not kept. */
  async keep({ request, first, completions, ...names }: StoredReply): Promise<void> {
    const change = await this.changeOfModel(names);
    if (change) {
      throw InputError.at(
        `endpoint ${this.endpoint.name}`,
        `the server's model has changed ${change}. Serve the first again and resume, or start a new run.`,
      );
    }
    await this.add(names);
    await saveReplies(this.db, { stageKey: this.key.stageKey, request }, first, completions);
  }

  recordFailure(message: string): Promise<void> {
    return this.add({ failures: 1, lastFailure: message });
  }

  /** Once in a run's log. */
  async warn(message: string): Promise<void> {
    if (this.warned.has(message)) return;
    this.warned.add(message);
    await addLogOnce(
      this.db,
      this.spender.experimentId,
      "warning",
      `The endpoint ${this.endpoint.name} ${message}`,
    );
  }

  private async changeOfModel(
    now: Pick<StoredReply, "servedAs" | "listedAs">,
  ): Promise<string | undefined> {
    const rows = await listRunUsage(this.db, this.spender.experimentId);
    for (const earlier of rows.filter(({ modelId }) => modelId === this.key.modelId)) {
      for (const field of ["servedAs", "listedAs"] as const) {
        const [before, after] = [earlier[field], now[field]];
        if (before && after && before !== after) return `from "${before}" to "${after}"`;
      }
    }
    return undefined;
  }

  private add(entry: Partial<UsageEntry>): Promise<void> {
    return addUsage(this.db, { ...entry, ...this.key });
  }
}
