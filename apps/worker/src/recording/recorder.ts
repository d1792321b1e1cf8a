import { type Chromium, type SessionOptions, SiteSession } from "@tandem/browser";
import { at, Random, range } from "@tandem/core/common";
import {
  type DemonstrationOrder,
  drawSeed,
  EnvironmentError,
  EpisodeStopped,
  mergeForbidden,
  type OwnTask,
  type SignIn,
  type SiteAccess,
  type SiteRules,
  SolvedAtStart,
  signInFor,
  signInSchema,
} from "@tandem/core/environments";
import type { Screen } from "@tandem/core/gui";
import { type Move, routeToSteps } from "@tandem/core/learning";
import { SiteEnvironment } from "../environments/site/environment.ts";
import { SiteEpisode } from "../environments/site/episode.ts";
import { Capture, type Recording } from "./capture.ts";
import { DemonstrationFolder } from "./folder.ts";
import { type Person, say } from "./person.ts";
import { OtherValues, Replay } from "./replay.ts";
import { withFilesOnDisk } from "./upload-files.ts";

export class WindowClosed extends Error {}

/** An agent must stop by itself, so every demonstration shows where. */
function finished(moves: Move[], screen: Screen): Move[] {
  if (moves.at(-1)?.action.type === "finish") return moves;
  return [...moves, { screen, action: { type: "finish", status: "done" } }];
}

/** A person's work on one site. `seen` is the browser that they use, and `unseen` the one for replays. */
export class Recorder {
  saved = 0;

  constructor(
    private readonly browsers: { seen: Chromium; unseen: Chromium },
    private readonly person: Person,
    private site: SiteAccess & SiteRules,
  ) {}

  /** Nothing of it is recorded but the state that it leaves, which later windows start with. */
  async signIn(): Promise<SignIn> {
    const { origins, signInUrl } = this.site;
    const state = await this.inWindow({}, async (session) => {
      const { page } = session.tab;
      await session.open(signInUrl ?? at(origins, 0));
      await this.person.signIn(page);
      await session.read();
      return page.context().storageState();
    });
    const signIn = signInFor(origins, signInSchema.parse(state));
    this.site = { ...this.site, signIn };
    return signIn;
  }

  async demonstrate({ tasks, episodes, split, folder: path }: DemonstrationOrder): Promise<void> {
    const folder = await DemonstrationFolder.open(path);
    for (const { id: task, definition } of tasks) {
      const random = new Random("record", definition.name, split);
      for (const count of range(episodes, 1)) {
        let seed = drawSeed(split, random);
        while (folder.has(`${task}/${seed}`)) seed = drawSeed(split, random);
        const title = `${definition.name}, ${count} of ${episodes}`;
        const { instruction, recording } = await this.capture(definition, seed, title);
        const moves =
          typeof recording === "string"
            ? recording
            : await this.asAnAgent(recording, { task, seed, definition }, folder);
        if (typeof moves === "string") {
          say(`Not saved: ${moves}.`);
          continue;
        }
        const steps = routeToSteps({ task, seed, instruction, moves });
        await folder.add(steps.map((step) => ({ ...step, split })));
        this.saved++;
        say(`Saved ${steps.length} steps.`);
        // An agent needs no step to finish where a check of the page ends its episode.
        if (steps.length - (definition.state ? 0 : 1) > definition.maxSteps)
          say(`Warning: the suite allows an agent only ${definition.maxSteps}.`);
      }
    }
  }

  private capture(
    task: OwnTask,
    seed: number,
    title: string,
  ): Promise<{ instruction: string; recording: Recording | string }> {
    const { site, person } = this;
    const forbidden = mergeForbidden([site.forbidden, task.forbidden]);
    const mayFinish = Boolean(task.state || task.giveUp) || task.check?.answer !== undefined;
    const capture = new Capture(person);
    return withFilesOnDisk(task.files ?? {}, (files) =>
      this.inWindow({ forbidden, ...capture.options }, async (session) => {
        const episode = await SiteEpisode.prepare(session, { task, site }, seed);
        const { instruction, values } = episode.drawn;
        say(`\n${title}: ${instruction}`);
        const brief = { task: task.name, instruction, values, files, mayFinish };
        return { instruction, recording: await capture.run(session, episode, brief) };
      }),
    );
  }

  /** The moves with the screens that an agent gets, as far as they replay. Or why none may be saved. */
  private async asAnAgent(
    recording: Recording,
    { task, seed, definition }: { task: string; seed: number; definition: OwnTask },
    folder: DemonstrationFolder,
  ): Promise<Move[] | string> {
    const environment = new SiteEnvironment({
      chromium: this.browsers.unseen,
      book: async () => ({ task: definition, site: this.site }),
      saveScreenshot: (image) => folder.addScreenshot(image),
    });
    const replay = new Replay(environment, recording);
    try {
      if (await replay.run(task, seed)) return finished(replay.moves, replay.screen);
    } catch (error) {
      if (error instanceof OtherValues) return `its replay left another value: ${error.message}`;
      if (error instanceof EpisodeStopped) {
        const rest = recording.moves.slice(replay.taken);
        say(error.reason);
        if (rest.length > 0) say(`Warning: the last ${rest.length} steps were not replayed.`);
        return finished([...replay.moves, ...rest], recording.finalScreen);
      }
      if (!(error instanceof EnvironmentError)) throw error;
      if (!(error instanceof SolvedAtStart)) say(error.message);
    } finally {
      await environment.close();
    }
    if (recording.moves.length === 0) return "no action was seen";
    const hint = this.site.approval === "none" ? " Is the site reset?" : "";
    say(`Warning: the steps did not replay, so they are unchecked and have no screenshots.${hint}`);
    return finished(recording.moves, recording.finalScreen);
  }

  private async inWindow<T>(
    options: Pick<SessionOptions, "forbidden" | "onDialog" | "onWindow">,
    work: (session: SiteSession) => Promise<T>,
  ): Promise<T> {
    const { site, browsers } = this;
    const session = await SiteSession.start(browsers.seen, { ...options, site, recording: true });
    const { page } = session.tab;
    const closed = new Promise<never>((_, reject) =>
      page.once("close", () => reject(new WindowClosed())),
    );
    try {
      return await Promise.race([work(session), closed]);
    } catch (error) {
      throw page.isClosed() ? new WindowClosed() : error;
    } finally {
      await session.close();
      const blocked = session.blocked.map(({ origin }) => origin);
      if (blocked.length > 0)
        say(`Blocked, since the site does not list them: ${blocked.join(", ")}`);
    }
  }
}
