import { EventEmitter, once } from "node:events";
import { type Chromium, VIEWPORT } from "@tandem/browser";
import { InputError, messageOf } from "@tandem/core/common";
import { EpisodeStopped, type HeldWrite, type SignIn } from "@tandem/core/environments";
import { type Action, type Finish, nameTarget, type Screen } from "@tandem/core/gui";
import { routeToSteps } from "@tandem/core/learning";
import { type BrowserCommand, type BrowserView, pngDataUrl } from "@tandem/core/serving";
import { type Author, type Store, saveDemonstration, sha256, storeSignIn } from "@tandem/db";
import { Demonstration } from "./demonstration.ts";
import { Visit, type VisitOptions } from "./visit.ts";

/** A longer text was pasted, and is not meant as shortcuts. */
const MOST_SINGLE_KEYS = 20;

interface Order {
  store: Store;
  chromium: Chromium;
  siteId: string;
  signedOut: boolean;
  member: Author;
}

interface Recording {
  job: string;
  instruction: string;
  startUrl: string;
  demonstration: Demonstration;
}

const causeOf = (error: unknown): string =>
  error instanceof EpisodeStopped ? error.reason : messageOf(error);

/** A browser that a member drives from the dashboard. Only what they save leaves this process. */
export class LiveBrowser {
  /** Of the last command, by `performance.now()`. */
  usedAt = performance.now();
  private visit?: Visit;
  private screen: Screen = {};
  /** By hash: the present screen's, and those that a demonstration may yet save. */
  private readonly pictures = new Map<string, Uint8Array>();
  private recording?: Recording;
  private held?: { writes: HeldWrite[]; answer(isApproved: boolean): void };
  private wasDeclined = false;
  private refusal?: string;
  private closed?: string;
  /** Commands are carried out one at a time. This never rejects. */
  private work = Promise.resolve();
  private readonly events = new EventEmitter();

  constructor(
    readonly id: string,
    private readonly order: Order,
  ) {}

  get owner(): string {
    return this.order.member.owner;
  }

  open(url?: string): Promise<void> {
    return this.inTurn(() => this.startVisit(url));
  }

  /** Reads the page again, which may have changed by itself. */
  async look(): Promise<void> {
    if (this.held) return;
    await this.inTurn(async () => {
      const { session } = this.current;
      if (!session.hasDialog) this.screen = await session.read();
    });
  }

  /** Resolves once it is done, or waits at a write. Throws `InputError` if it is out of place. */
  async run(command: BrowserCommand): Promise<void> {
    this.usedAt = performance.now();
    const { held } = this;
    if (command.type === "approve" || command.type === "decline") {
      if (!held) throw InputError.at("command", "no write is waiting for an answer.");
      this.held = undefined;
      this.wasDeclined = command.type === "decline";
      held.answer(!this.wasDeclined);
      return this.inTurn(() => Promise.resolve());
    }
    if (held) throw InputError.at("command", "approve or decline the write that is waiting first.");
    return this.inTurn(async () => {
      this.wasDeclined = false;
      this.refusal = await this.perform(command);
    });
  }

  /** Has the site's agents use the sign-in that this browser has. Throws `InputError`. */
  async storeSignIn(): Promise<void> {
    await this.look();
    if (this.closed) throw InputError.at("id", `the browser has closed. ${this.closed}`);
    const signIn = this.held ? undefined : await this.current.signIn();
    if (!signIn) throw InputError.at("", "The browser holds no sign-in yet. Sign in first.");
    await storeSignIn(this.order.store, this.current.site, signIn);
  }

  view(seen?: string): BrowserView {
    const { url = "", image: imageHash = "" } = this.screen;
    const picture = imageHash === seen ? undefined : this.pictures.get(imageHash);
    const { recording } = this;
    return {
      id: this.id,
      url,
      ...VIEWPORT,
      imageHash,
      image: picture ? pngDataUrl(picture) : null,
      refusal: this.refusal ?? null,
      held: this.held?.writes ?? [],
      blockedOrigins: this.visit?.session.blocked.map(({ origin }) => origin) ?? [],
      demonstration: recording
        ? {
            instruction: recording.instruction,
            steps: recording.demonstration.moves.map(({ action, screen }) => ({
              action,
              target: nameTarget(action, screen),
            })),
            objection: recording.demonstration.objection ?? null,
          }
        : null,
      closed: this.closed ?? null,
    };
  }

  /** A write that is held is never sent. The first cause stands. */
  async close(cause: string): Promise<void> {
    const { visit, held } = this;
    this.closed ??= cause;
    this.visit = undefined;
    this.held = undefined;
    this.recording = undefined;
    this.pictures.clear();
    held?.answer(false);
    await visit?.close();
  }

  private get current(): Visit {
    if (!this.visit) throw new EpisodeStopped("The browser was closed.");
    return this.visit;
  }

  private async inTurn(call: () => Promise<void>): Promise<void> {
    this.work = this.work
      .then(call)
      .then(() => this.dropOldPictures())
      .catch((error: unknown) => this.fail(error));
    const over = new AbortController();
    await Promise.race([this.work, once(this.events, "held", { signal: over.signal })]);
    over.abort();
  }

  private async fail(error: unknown): Promise<void> {
    // Closing fails only with the database, and the member has been told the first cause.
    await this.close(causeOf(error)).catch(() => undefined);
  }

  /** Returns why it could not be done. */
  private async perform(command: BrowserCommand): Promise<string | undefined> {
    const { recording, screen } = this;
    if (command.type === "act") return this.act(command.action);
    if (command.type === "save") {
      if (!recording) return "Nothing is being recorded.";
      return this.save(recording, {
        type: "finish",
        status: command.status,
        text: command.answer || undefined,
      });
    }
    // A screen's address has any password hidden.
    const startUrl = recording?.startUrl ?? screen.url ?? this.current.home;
    await this.restart(startUrl);
    if (command.type === "record")
      this.recording = { ...command, startUrl, demonstration: new Demonstration() };
    return undefined;
  }

  private async act(action: Action): Promise<string | undefined> {
    if (action.type === "finish") return "To finish, save the demonstration.";
    const refusal = await this.step(action);
    if (!refusal || action.type !== "type" || this.wasDeclined) return refusal;
    if (action.element || action.point || action.text.length > MOST_SINGLE_KEYS) return refusal;
    // A list, a date and a page's shortcuts take keys, and no text.
    for (const character of action.text) {
      const refused = await this.step({
        type: "key",
        keys: character === " " ? "Space" : character,
      });
      if (refused) return refused;
    }
    return undefined;
  }

  private async step(action: Action): Promise<string | undefined> {
    const before = this.screen;
    const { screen, refusal } = await this.current.session.step(action);
    this.screen = screen;
    if (!refusal) this.recording?.demonstration.add(before, action, screen);
    return refusal;
  }

  private async save(recording: Recording, finish: Finish): Promise<string | undefined> {
    const { store, member } = this.order;
    const { job, instruction, startUrl, demonstration } = recording;
    const { session, site } = this.current;
    if (demonstration.objection) return demonstration.objection;
    if (demonstration.moves.length === 0 && finish.status === "done" && !finish.text)
      return "Nothing has been done yet.";
    // An autosave may still be due.
    await session.settleWrites();
    const moves = [...demonstration.moves, { screen: this.screen, action: finish }];
    for (const { screen } of moves) {
      const picture = this.pictures.get(screen.image ?? "");
      if (picture) await store.blobs.put(picture);
    }
    const steps = routeToSteps({ task: job, seed: 0, instruction, moves });
    const about = { job, instruction, startUrl, recordedBy: member.name };
    await saveDemonstration(store, site, about, steps);
    await this.restart(startUrl);
    return undefined;
  }

  /** As an agent would arrive: in a clean context, with only the sign-in. */
  private async restart(url: string): Promise<void> {
    const { current } = this;
    const signIn = await current.signIn();
    await current.watch.check();
    this.visit = undefined;
    this.recording = undefined;
    await current.close();
    await this.startVisit(url, signIn);
  }

  private async startVisit(url?: string, signIn?: SignIn): Promise<void> {
    const options: VisitOptions = {
      ...this.order,
      saveScreenshot: async (image) => {
        const hash = sha256(image);
        this.pictures.set(hash, image);
        return hash;
      },
      review: (writes) =>
        new Promise((answer) => {
          this.held = { writes, answer };
          this.events.emit("held");
        }),
    };
    const visit = await Visit.start(options, signIn);
    this.visit = visit;
    // It may have been closed while it had no visit.
    if (this.closed) return this.close(this.closed);
    const { signal } = visit.watch;
    signal.addEventListener("abort", () => void this.fail(signal.reason));
    signal.throwIfAborted();
    this.screen = await visit.session.open(url ?? visit.home);
  }

  private dropOldPictures(): void {
    const screens = [this.screen, ...(this.recording?.demonstration.screens ?? [])];
    const wanted = new Set(screens.map(({ image }) => image));
    for (const hash of this.pictures.keys()) if (!wanted.has(hash)) this.pictures.delete(hash);
  }
}
