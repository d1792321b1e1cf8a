import type { Action } from "@tandem/core/gui";
import { TRPCError } from "@trpc/server";
import { conflict, reportedError } from "../api/errors.ts";
import type { Api } from "../api/root.ts";
import { type Reset, resultOf, type State, type StepResult } from "./messages.ts";

/** The episodes that are being closed, each with its owner. */
const closings = new Map<Promise<unknown>, string>();

/** One client's environment: a suite's practice episodes, one at a time. */
export class OpenEnvSession {
  state: State = { episode_id: null, step_count: 0 };
  /** With the rights that opened it, since it must be closed even once those are revoked. */
  private open?: { id: string; api: Api };

  constructor(
    private readonly suite: string,
    private readonly owner: string,
  ) {}

  async reset(api: Api, { episode_id, ...given }: Reset): Promise<StepResult> {
    await this.leave();
    const start = () => api.outsideEpisodes.start({ ...given, suite: this.suite });
    const turn = await start().catch(async (error: unknown) => {
      if (!(error instanceof TRPCError && error.code === "CONFLICT")) throw error;
      // A client does not wait for its old connections' episodes to close, and they fill its limit.
      for (const [closing, owner] of [...closings]) if (owner === this.owner) await closing;
      return start();
    });
    this.open = { id: turn.id, api };
    this.state = { episode_id: episode_id ?? turn.id, step_count: 0 };
    return resultOf(turn);
  }

  async step(api: Api, action: Action): Promise<StepResult> {
    if (!this.open) throw conflict("No episode is in progress: reset first.");
    const turn = await api.outsideEpisodes.step({ id: this.open.id, action });
    this.state.step_count++;
    if (turn.done) this.open = undefined;
    return resultOf(turn);
  }

  /** Closes the episode in progress, and its page. */
  async leave(): Promise<void> {
    const { open } = this;
    if (!open) return;
    this.open = undefined;
    // It may have been withdrawn, or its worker may have gone. Either way it holds no page.
    const closing = open.api.outsideEpisodes.close({ id: open.id }).catch(reportedError);
    closings.set(closing, this.owner);
    await closing;
    closings.delete(closing);
  }
}
