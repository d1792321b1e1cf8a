import { type Chromium, type SessionOptions, SiteSession, type WritePolicy } from "@tandem/browser";
import type { Fields } from "@tandem/core/common";
import {
  checksText,
  describeWrites,
  type Environment,
  EnvironmentError,
  EpisodeStopped,
  type HeldWrite,
  type Judgement,
  type LiveProtocolName,
  liveProtocols,
  mergeForbidden,
  type Opening,
  PageError,
  protocolOf,
  type SiteAccess,
  type SiteRules,
  type Transition,
  type Veto,
} from "@tandem/core/environments";
import type { Action, Finish, Screen } from "@tandem/core/gui";
import { type Placement, SiteEpisode } from "./episode.ts";

/** What one episode needs. */
export interface SiteLease extends Placement {
  site: SiteAccess & SiteRules;
  /** Aborts when the episode must stop at once. Calls then throw its reason. */
  signal?: AbortSignal;
  /** For a site that keeps its browser context between episodes. By default each gets a new one. */
  sessions?: {
    startSession(options: SessionOptions): Promise<SiteSession>;
    endSession(session: SiteSession): Promise<void>;
  };
  /** Called once the start page has been read. It may throw to refuse that page. */
  opened?(session: SiteSession): Promise<void>;
  /** Called when the episode is over, with its session if one was started. */
  end?(session: SiteSession | undefined): Promise<void>;
}

export interface SiteEnvironmentOptions
  extends Pick<SessionOptions, "saveScreenshot" | "saveDownload" | "deadlineMs"> {
  chromium: Chromium;
  book(task: string): Promise<SiteLease>;
  /** Told what pages send, on a site that needs no approval. */
  onWrites?(writes: HeldWrite[]): void;
}

/** Of an app that the lab runs itself. */
export const NO_RULES: SiteRules = {
  approval: "none",
  forbidden: { controls: [], urls: [] },
  readOnlyUrls: [],
};

/** An episode cannot wait for a person, so its first write ends it. */
function stopAtFirstWrite({ name, readOnlyUrls }: SiteLease["site"]): WritePolicy {
  return {
    readOnlyUrls,
    async review(writes) {
      throw new EpisodeStopped(
        `The episode stopped at a write, which was not sent: ${describeWrites(writes)}. The site "${name}" holds writes for approval, and only a task can wait for that. An admin can list the URL under the site's \`readOnlyUrls\` if it only reads, or set \`approval: none\` if agents may change its data.`,
      );
    },
  };
}

function watch({ readOnlyUrls }: SiteRules, onWrites: (writes: HeldWrite[]) => void): WritePolicy {
  return {
    readOnlyUrls,
    async review(writes) {
      onWrites(writes);
      return true;
    },
  };
}

const notStarted = (): Error => new EnvironmentError("No episode is in progress: reset first");

/** The tasks of own suites. Each episode has a session of its own. */
export class SiteEnvironment implements Environment {
  private booking?: SiteLease;
  private session?: SiteSession;
  private standing?: { episode: SiteEpisode; screen: Screen; endsWhenSolved: boolean };
  /** Of the last episode, once it is over. */
  private judgement?: Judgement;
  /** Of the last booking. It outlives the episode, to say why that is over. */
  private signal?: AbortSignal;

  constructor(private readonly options: SiteEnvironmentOptions) {}

  async reset(
    id: string,
    seed: number,
    protocol?: LiveProtocolName,
    veto?: Veto,
  ): Promise<Opening> {
    await this.close();
    this.judgement = undefined;
    const { chromium, book, onWrites, ...options } = this.options;
    const booking = await book(id);
    const { task, site, signal } = booking;
    this.booking = booking;
    this.signal = signal;
    try {
      const reviewed =
        site.approval === "writes" ? stopAtFirstWrite(site) : onWrites && watch(site, onWrites);
      const settings: SessionOptions = {
        ...options,
        site,
        files: task.files,
        readsText: checksText(task.check),
        forbidden: mergeForbidden([site.forbidden, task.forbidden]),
        writes: veto ? { ...reviewed, readOnlyUrls: site.readOnlyUrls, veto } : reviewed,
      };
      this.session = await (booking.sessions?.startSession(settings) ??
        SiteSession.start(chromium, settings));
      signal?.throwIfAborted();
      // A failure to close shows in the call that is under way, or in the next.
      signal?.addEventListener("abort", () => this.close().catch(() => undefined));
      const episode = await SiteEpisode.prepare(this.session, booking, seed);
      const screen = await episode.open();
      await booking.opened?.(this.session);
      signal?.throwIfAborted();
      const { endsWhenSolved } = liveProtocols[protocol ?? protocolOf(task)];
      this.standing = { episode, screen, endsWhenSolved };
      const { instruction, solution } = episode.drawn;
      return {
        instruction,
        screen,
        maxSteps: task.maxSteps,
        solution,
        needsFinish: episode.needsFinish,
      };
    } catch (error) {
      await this.close();
      signal?.throwIfAborted();
      throw error;
    }
  }

  async step(action: Action): Promise<Transition> {
    const { booking, session, standing, signal } = this;
    signal?.throwIfAborted();
    if (!session || !standing) throw notStarted();
    const { episode, screen, endsWhenSolved } = standing;
    const refusal = action.type === "navigate" && episode.objectionToEntering(action.text);
    if (refusal) return { screen, done: false, refusal };
    try {
      const transition = await session.step(action);
      const mayEnd = action.type === "finish" || (endsWhenSolved && episode.pagePasses);
      // A page may show success, or an agent finish, before the write has been tried.
      if (mayEnd && booking?.site.approval === "writes")
        transition.screen = await session.settleWrites();
      signal?.throwIfAborted();
      standing.screen = transition.screen;
      const vetoed = session.vetoed?.writes;
      if (vetoed) this.judgement = await episode.judgeCutShort();
      else this.judgement = endsWhenSolved ? await episode.solved() : undefined;
      if (!this.judgement) return { ...transition, done: false };
      await this.close();
      return { ...transition, done: true, vetoed };
    } catch (error) {
      try {
        if (!(error instanceof PageError)) throw error;
        this.judgement = await episode.judgeCutShort();
      } finally {
        await this.close();
        signal?.throwIfAborted();
      }
      return { screen: standing.screen, done: true, failure: error.message };
    }
  }

  async judge(finish?: Finish): Promise<Judgement> {
    const { standing, signal } = this;
    if (this.judgement) return this.judgement;
    try {
      if (!standing) throw notStarted();
      this.judgement = await standing.episode.judge(finish);
      return this.judgement;
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      await this.close();
    }
  }

  /** As it is now. Nothing for a task without state. */
  async readState(): Promise<Fields | undefined> {
    if (!this.standing) throw notStarted();
    return this.standing.episode.readState();
  }

  /** Ends the episode in progress. The next `reset` starts another. */
  async close(): Promise<void> {
    const { booking, session } = this;
    this.booking = undefined;
    this.session = undefined;
    this.standing = undefined;
    if (session) await (booking?.sessions?.endSession(session) ?? session.close());
    // A write that lands after the next reset would count against the next episode.
    if (booking?.task.reset && !booking.signal?.aborted) await session?.awaitAnswers();
    await booking?.end?.(session);
  }
}
