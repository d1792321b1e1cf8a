import { EnvironmentError, type Opening, type Transition } from "@tandem/core/environments";
import type { Action } from "@tandem/core/gui";
import type { EnvironmentHost, EnvironmentRuntime, OpenEnvironment } from "./runtime.ts";
import { runtimeOf } from "./runtimes.ts";

/** Plays any task by its id, in the environment of its kind. */
export class LiveEnvironment implements OpenEnvironment {
  private readonly opened = new Map<EnvironmentRuntime, OpenEnvironment>();
  private current?: OpenEnvironment;

  constructor(private readonly host: EnvironmentHost) {}

  async reset(task: string, seed: number): Promise<Opening> {
    await this.release();
    const runtime = runtimeOf(task);
    this.current = this.opened.get(runtime) ?? (await runtime.open(this.host));
    this.opened.set(runtime, this.current);
    return this.current.reset(task, seed);
  }

  step = async (action: Action): Promise<Transition> => this.playing().step(action);
  judge = async (answer?: string): Promise<number> => this.playing().judge(answer);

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
