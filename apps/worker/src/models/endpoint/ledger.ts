import type { Completion } from "@tandem/core/chat";
import { InputError } from "@tandem/core/common";
import { spentPart } from "@tandem/core/endpoints";
import {
  addLogOnce,
  addUsage,
  budgetOf,
  type Database,
  type Endpoint,
  findExperiment,
  listReplies,
  listRunUsage,
  listWaitingExperimentIds,
  saveReplies,
  totalUsage,
  type UsageEntry,
} from "@tandem/db";

/** One answered request. */
export interface Purchase {
  request: string;
  /** The number of its first sample. */
  first: number;
  completions: readonly Completion[];
  tokens: { prompt: number; completion: number };
  seconds: number;
  servedAs?: string;
  listedAs?: string;
}

/** A stage's account with one endpoint's model: its replies, what they cost, and its run's budget. */
export class Ledger {
  private readonly warned = new Set<string>();

  private constructor(
    private readonly db: Database,
    private readonly endpoint: Endpoint,
    private readonly key: { stageKey: string; modelId: string },
    private readonly experimentId: string,
  ) {}

  /** A stage that asks an endpoint belongs to one run. */
  static async open(
    db: Database,
    endpoint: Endpoint,
    key: { stageKey: string; modelId: string },
  ): Promise<Ledger> {
    const [experimentId] = await listWaitingExperimentIds(db, key.stageKey);
    if (!experimentId) throw new Error("The run has ended.");
    return new Ledger(db, endpoint, key, experimentId);
  }

  async recall(request: string, most: number): Promise<Completion[]> {
    const kept = (await listReplies(this.db, this.key.stageKey, request)).slice(0, most);
    if (kept.length > 0) await this.add({ reused: kept.length });
    return kept;
  }

  /** Throws `InputError` once the run may spend no more. The budget can change while it runs. */
  async checkBudget(): Promise<void> {
    const run = await findExperiment(this.db, this.experimentId);
    const budget = run ? budgetOf(run) : {};
    if (budget.dollars === undefined && budget.tokens === undefined) return;
    if (budget.dollars !== undefined && !this.endpoint.prices) {
      throw InputError.at(
        "budget.dollars",
        `the endpoint ${this.endpoint.name} has no prices. Give it some, or set budget.tokens, and resume.`,
      );
    }
    // Calls from before an endpoint had prices count as free, so that the rest still counts.
    const rows = await listRunUsage(this.db, this.experimentId);
    const spent = spentPart(budget, totalUsage(rows.map((row) => ({ ...row, unpricedCalls: 0 }))));
    if (spent) {
      throw InputError.at(
        "budget",
        `the run has spent ${spent}. Raise the budget and resume: no reply is paid for twice.`,
      );
    }
  }

  /** Throws `InputError` if the run's earlier replies came from another model. This one is then not kept. */
  async record({
    request,
    first,
    completions,
    tokens,
    seconds,
    ...names
  }: Purchase): Promise<void> {
    const { prices } = this.endpoint;
    const dollars = prices
      ? (tokens.prompt * prices.input + tokens.completion * prices.output) / 1e6
      : 0;
    const entry = {
      calls: 1,
      unpricedCalls: prices ? 0 : 1,
      promptTokens: tokens.prompt,
      completionTokens: tokens.completion,
      seconds,
      dollars,
    };
    const change = await this.changeOfModel(names);
    await this.db.transaction(async (transaction) => {
      await addUsage(transaction, { ...this.key, ...entry, ...(!change && names) });
      if (!change)
        await saveReplies(
          transaction,
          { stageKey: this.key.stageKey, request },
          first,
          completions,
        );
    });
    if (change) {
      throw InputError.at(
        `endpoint ${this.endpoint.name}`,
        `the server's model has changed ${change}. Serve the first again and resume, or start a new run.`,
      );
    }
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
      this.experimentId,
      "warning",
      `The endpoint ${this.endpoint.name} ${message}`,
    );
  }

  private async changeOfModel(
    now: Pick<Purchase, "servedAs" | "listedAs">,
  ): Promise<string | undefined> {
    const rows = await listRunUsage(this.db, this.experimentId);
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
