import {
  EnvironmentError,
  type Judgement,
  type LiveProtocolName,
  type Opening,
  type Transition,
  type Veto,
} from "@tandem/core/environments";
import type { Action, Finish } from "@tandem/core/gui";
import type { EnvironmentHost, EnvironmentRuntime, OpenEnvironment } from "./runtime.ts";
import { runtimeOf } from "./runtimes.ts";

/** Plays any task by its id, in the environment of its kind. */
export class LiveEnvironment implements OpenEnvironment {
  private readonly opened = new Map<EnvironmentRuntime, OpenEnvironment>();
  private current?: OpenEnvironment;

  constructor(private readonly host: EnvironmentHost) {}

  async reset(
    task: string,
    seed: number,
    protocol?: LiveProtocolName,
    veto?: Veto,
  ): Promise<Opening> {
    await this.release();
    const runtime = runtimeOf(task);
    this.current = this.opened.get(runtime) ?? (await runtime.open(this.host));
    this.opened.set(runtime, this.current);
    return this.current.reset(task, seed, protocol, veto);
  }

  step = async (action: Action): Promise<Transition> => this.playing().step(action);
  judge = async (finish?: Finish): Promise<Judgement> => this.playing().judge(finish);

  /** An episode that its environment did not end may keep others waiting until this is called. */
  async release(): Promise<void> {
    for (const [{ staysOpen }, each] of this.opened) if (!staysOpen) await each.close();
  }

  async close(): Promise<void> {
    await Promise.all([...this.opened.values()].map((each) => each.close()));
  }

  private playing(): OpenEnvironment {
    if (!this.current) throw new EnvironmentError("No episode is in progress: reset first");
    return this.current;
  }
}
