import type { Action } from "@tandem/core/gui";
import { conflict, reportedError } from "../api/errors.ts";
import type { Api } from "../api/root.ts";
import { type Reset, resultOf, type State, type StepResult } from "./messages.ts";

/** One client's environment: a suite's practice episodes, one at a time. */
export class OpenEnvSession {
  state: State = { episode_id: null, step_count: 0 };
  /** With the rights that opened it, since it must be closed even once those are revoked. */
  private open?: { id: string; api: Api };

  constructor(private readonly suite: string) {}

  async reset(api: Api, { episode_id, ...start }: Reset): Promise<StepResult> {
    await this.leave();
    const turn = await api.outsideEpisodes.start({ ...start, suite: this.suite });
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
    this.open = undefined;
    // It may have been withdrawn, or its worker may have gone. Either way it holds no page.
    await open?.api.outsideEpisodes.close({ id: open.id }).catch(reportedError);
  }
}
