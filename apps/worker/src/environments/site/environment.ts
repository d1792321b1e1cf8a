import { type Chromium, type SessionOptions, SiteSession, type WritePolicy } from "@tandem/browser";
import {
  type Check,
  checksText,
  describeWrite,
  type Environment,
  EnvironmentError,
  EpisodeStopped,
  FULL_REWARD,
  instantiate,
  mergeForbidden,
  type Opening,
  type OwnTask,
  PageError,
  type SiteAccess,
  type SiteRules,
  SolvedAtStart,
  type TaskInstance,
  type Transition,
} from "@tandem/core/environments";
import type { Action, Screen } from "@tandem/core/gui";

/** What one episode needs. */
export interface SiteLease {
  task: OwnTask;
  site: SiteAccess & SiteRules;
  /** Aborts when the episode must stop at once. Calls then throw its reason. */
  signal?: AbortSignal;
  /** Called when the episode is over, with its session if one was started. */
  end?(session: SiteSession | undefined): Promise<void>;
}

export interface SiteEnvironmentOptions
  extends Pick<SessionOptions, "saveScreenshot" | "saveDownload" | "deadlineMs"> {
  chromium: Chromium;
  book(task: string): Promise<SiteLease>;
}

/** Resets the site, and opens the start page. Throws `SolvedAtStart`. */
export async function openTask(session: SiteSession, instance: TaskInstance): Promise<Screen> {
  if (instance.reset) await session.visit(instance.reset);
  const screen = await session.open(instance.start);
  if (!session.passes(instance.check)) return screen;
  throw new SolvedAtStart(
    `The checker passes before any action, with seed ${instance.values.seed}. Make it stricter, or reset the site.`,
  );
}

/** An episode cannot wait for a person, so its first write ends it. */
function stopAtFirstWrite({ name, readOnlyUrls }: SiteLease["site"]): WritePolicy {
  return {
    readOnlyUrls,
    async review(writes) {
      throw new EpisodeStopped(
        `The episode stopped at a write, which was not sent: ${writes.slice(0, 3).map(describeWrite).join("; ")}. The site "${name}" holds writes for approval, and only a task can wait for that. An admin can list the URL under the site's \`readOnlyUrls\` if it only reads, or set \`approval: none\` if agents may change its data.`,
      );
    },
  };
}

/** The tasks of own suites. Each episode has a session of its own. */
export class SiteEnvironment implements Environment {
  private booking?: SiteLease;
  private session?: SiteSession;
  private standing?: { check: Check; screen: Screen };
  /** Of the last booking. It outlives the episode, to say why that is over. */
  private signal?: AbortSignal;

  constructor(private readonly options: SiteEnvironmentOptions) {}

  async reset(id: string, seed: number): Promise<Opening> {
    await this.close();
    const { chromium, book, ...options } = this.options;
    const booking = await book(id);
    const { task, site, signal } = booking;
    this.booking = booking;
    this.signal = signal;
    try {
      const instance = instantiate(task, seed, site.origins);
      this.session = await SiteSession.start(chromium, {
        ...options,
        site,
        files: task.files,
        readsText: checksText(task.check),
        forbidden: mergeForbidden([site.forbidden, task.forbidden]),
        writes: site.approval === "writes" ? stopAtFirstWrite(site) : undefined,
      });
      signal?.throwIfAborted();
      // A failure to close shows in the call that is under way, or in the next.
      signal?.addEventListener("abort", () => this.close().catch(() => undefined));
      const screen = await openTask(this.session, instance);
      signal?.throwIfAborted();
      this.standing = { check: instance.check, screen };
      return { instruction: instance.instruction, screen, maxSteps: task.maxSteps };
    } catch (error) {
      await this.close();
      signal?.throwIfAborted();
      throw error;
    }
  }

  async step(action: Action): Promise<Transition> {
    const { booking, session, standing, signal } = this;
    signal?.throwIfAborted();
    if (!session || !standing) throw new EnvironmentError("No episode is in progress: reset first");
    if (action.type === "navigate" && standing.check.urlIncludes !== undefined)
      return {
        screen: standing.screen,
        done: false,
        refusal: "This task is checked by its URL, so none may be entered",
      };
    try {
      const transition = await session.step(action);
      const mayEnd = action.type === "finish" || session.passes(standing.check);
      // A page may show success, or an agent finish, before the write has been tried.
      if (mayEnd && booking?.site.approval === "writes")
        transition.screen = await session.settleWrites();
      signal?.throwIfAborted();
      standing.screen = transition.screen;
      if (!session.passes(standing.check)) return { ...transition, done: false };
      await this.close();
      return { ...transition, done: true, reward: FULL_REWARD };
    } catch (error) {
      await this.close();
      signal?.throwIfAborted();
      if (!(error instanceof PageError)) throw error;
      return { screen: standing.screen, done: true, failure: error.message };
    }
  }

  /** The check is tried after each step, and ends the episode when it passes. */
  judge = async (): Promise<number> => 0;

  /** Ends the episode in progress. The next `reset` starts another. */
  async close(): Promise<void> {
    const { booking, session } = this;
    this.booking = undefined;
    this.session = undefined;
    this.standing = undefined;
    await session?.close();
    await booking?.end?.(session);
  }
}
