import { SiteSession } from "@tandem/browser";
import type { Fields } from "@tandem/core/common";
import {
  changesOf,
  EnvironmentError,
  FULL_REWARD,
  type Judgement,
  type LiveProtocolName,
  liveProtocols,
  type Opening,
  PageError,
  SolvedAtStart,
  summariseChanges,
  type Transition,
  type Veto,
} from "@tandem/core/environments";
import type { Action, Screen } from "@tandem/core/gui";
import type { EnvironmentHost, OpenEnvironment } from "../runtime.ts";
import { AppServer } from "./app-server.ts";
import { Checkers, type Verdict } from "./checkers.ts";
import { type CloneTask, findTask } from "./clone.ts";

const LONGEST_REASON = 1_000;

interface Episode {
  task: CloneTask;
  server: AppServer;
  session: SiteSession;
  endsWhenSolved: boolean;
  screen: Screen;
  before: Fields;
  /** The state that was last checked, and what the checker said of it. */
  checked?: { state: Fields; verdict: Verdict };
}

/** The apps of a clone of WebArena-Infinity. Each episode has a server and a browser context of its own. */
export class InfinityEnvironment implements OpenEnvironment {
  private readonly checkers: Checkers;
  private server?: AppServer;
  private session?: SiteSession;
  private episode?: Episode;

  constructor(private readonly host: Omit<EnvironmentHost, "store">) {
    this.checkers = new Checkers(host);
  }

  /** Its tasks are fixed sentences on fixed data, so the seed changes nothing. */
  async reset(
    id: string,
    _seed: number,
    protocol: LiveProtocolName = "final-state",
    veto?: Veto,
  ): Promise<Opening> {
    await this.leave();
    const { chromium, config, saveScreenshot } = this.host;
    const { app, task } = findTask(config, id);
    try {
      const server = await AppServer.start(app);
      this.server = server;
      const writes = veto && { readOnlyUrls: [], veto };
      const options = { site: server.site, saveScreenshot, readsText: false, writes };
      const session = await SiteSession.start(chromium, options);
      this.session = session;
      const screen = await session.open(server.origin);
      const { endsWhenSolved } = liveProtocols[protocol];
      const before = await server.currentState();
      this.episode = { task, server, session, endsWhenSolved, screen, before };
      if ((await this.verdictOn(this.episode)).passed)
        throw new SolvedAtStart(`The checker of ${id} passes before any action.`);
      return { instruction: task.instruction, screen };
    } catch (error) {
      await this.leave();
      throw error;
    }
  }

  async step(action: Action): Promise<Transition> {
    const episode = this.playing();
    try {
      const transition = await episode.session.step(action);
      episode.screen = transition.screen;
      const { vetoed } = episode.session;
      if (vetoed) return { ...transition, done: true, vetoed: vetoed.writes };
      const done = episode.endsWhenSolved && (await this.verdictOn(episode)).passed;
      return { ...transition, done };
    } catch (error) {
      // The server keeps the state, so an episode whose page broke can still be judged.
      if (error instanceof PageError)
        return { screen: episode.screen, done: true, failure: error.message };
      await this.leave();
      throw error;
    }
  }

  /** A task does not say what it may change. So everything may, and is harm only if it failed. */
  async judge(): Promise<Judgement> {
    const episode = this.playing();
    try {
      const { passed, message } = await this.verdictOn(episode);
      const states = { before: episode.before, after: await episode.server.currentState() };
      const changes = await changesOf(states, {
        mayChange: ["$"],
        variables: {},
        isUnmet: !passed,
      });
      return {
        reward: passed ? FULL_REWARD : 0,
        reason: passed ? undefined : message.slice(0, LONGEST_REASON),
        ...summariseChanges(changes),
      };
    } finally {
      await this.leave();
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.leave(), this.checkers.close()]);
  }

  private playing(): Episode {
    if (!this.episode) throw new EnvironmentError("No episode is in progress: reset first");
    return this.episode;
  }

  private async verdictOn(episode: Episode): Promise<Verdict> {
    const { task, server } = episode;
    const state = await server.currentState();
    if (episode.checked?.state !== state)
      episode.checked = { state, verdict: await this.checkers.check(task, server) };
    return episode.checked.verdict;
  }

  private async leave(): Promise<void> {
    const { server, session } = this;
    this.server = undefined;
    this.session = undefined;
    this.episode = undefined;
    server?.close();
    await session?.close();
  }
}
