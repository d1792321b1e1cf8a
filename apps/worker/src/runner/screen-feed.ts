import type { Environment } from "@tandem/core/environments";
import { hasState, type LiveScreen } from "@tandem/core/gui";

const EVERY_MS = 1_000;

/** Passes on the screen that a job is playing: its first at once, then the newest of each second. */
export class ScreenFeed {
  private unsent: LiveScreen | undefined;
  private pause: NodeJS.Timeout | undefined;

  constructor(private readonly send: (shown: LiveScreen) => void) {}

  watch(environment: Environment): Environment {
    let episode = { task: "", instruction: "", step: 0 };
    return {
      ...environment,
      reset: async (task, ...rest) => {
        const opening = await environment.reset(task, ...rest);
        episode = { task, instruction: opening.instruction, step: 0 };
        this.show({ ...episode, screen: opening.screen });
        return opening;
      },
      step: async (action) => {
        const transition = await environment.step(action);
        episode.step++;
        this.show({ ...episode, screen: transition.screen });
        return transition;
      },
    };
  }

  stop(): void {
    clearTimeout(this.pause);
  }

  private show(shown: LiveScreen): void {
    this.unsent = shown;
    if (!this.pause) this.flush();
  }

  private flush(): void {
    const { unsent } = this;
    this.unsent = undefined;
    this.pause = unsent && setTimeout(() => this.flush(), EVERY_MS);
    if (!unsent) return;
    // A long page has thousands.
    const elements = unsent.screen.elements?.filter((element) => !hasState(element, "offscreen"));
    this.send({ ...unsent, screen: { ...unsent.screen, elements } });
  }
}
