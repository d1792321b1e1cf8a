import { type Chromium, type SessionOptions, SiteSession } from "@tandem/browser";
import { at, Random, range } from "@tandem/core/common";
import {
  type DemonstrationOrder,
  drawSeed,
  EnvironmentError,
  EpisodeStopped,
  instantiate,
  mergeForbidden,
  type OwnTask,
  type SignIn,
  type SiteAccess,
  type SiteRules,
  SolvedAtStart,
  signInFor,
  signInSchema,
} from "@tandem/core/environments";
import { type Route, replay, routeToSteps } from "@tandem/core/learning";
import { SiteEnvironment } from "../environments/site/environment.ts";
import { capture } from "./capture.ts";
import { DemonstrationFolder } from "./folder.ts";
import { type Person, say } from "./person.ts";

export class WindowClosed extends Error {}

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
      const { name, maxSteps } = definition;
      const forbidden = mergeForbidden([this.site.forbidden, definition.forbidden]);
      const random = new Random("record", name, split);
      for (const count of range(episodes, 1)) {
        let seed = drawSeed(split, random);
        while (folder.has(`${task}/${seed}`)) seed = drawSeed(split, random);
        const instance = instantiate(definition, seed, this.site.origins);
        say(`\n${name}, ${count} of ${episodes}: ${instance.instruction}`);

        const captured = await this.inWindow({ forbidden }, (session) =>
          capture(session, this.person, { task, name, seed }, instance),
        );
        if (typeof captured === "string") {
          say(`Not saved: ${captured}.`);
          continue;
        }
        const replayed = await this.asAnAgent(captured, definition, folder);
        const steps = routeToSteps(replayed ?? captured).map((step) => ({ ...step, split }));
        await folder.add(steps);
        this.saved++;
        say(`Saved ${steps.length} steps.`);
        if (!replayed) {
          const hint = this.site.approval === "none" ? " Is the site reset?" : "";
          say(`Warning: they did not replay, so they have no screenshots.${hint}`);
        }
        if (steps.length > maxSteps) say(`Warning: the suite allows an agent only ${maxSteps}.`);
      }
    }
  }

  /** A person scrolls and hovers as no agent does. A replay gives the screens that an agent would get. */
  private async asAnAgent(
    route: Route,
    task: OwnTask,
    folder: DemonstrationFolder,
  ): Promise<Route | undefined> {
    const environment = new SiteEnvironment({
      chromium: this.browsers.unseen,
      book: async () => ({ task, site: this.site }),
      saveScreenshot: (image) => folder.addScreenshot(image),
    });
    try {
      return await replay(environment, route);
    } catch (error) {
      if (error instanceof EpisodeStopped) {
        say(error.reason);
        return undefined;
      }
      if (!(error instanceof EnvironmentError)) throw error;
      if (!(error instanceof SolvedAtStart)) say(error.message);
      return undefined;
    } finally {
      await environment.close();
    }
  }

  private async inWindow<T>(
    options: Pick<SessionOptions, "forbidden">,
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
