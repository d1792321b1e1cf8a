import { isVetoed } from "../agents/index.ts";
import {
  type Check,
  checksText,
  type Files,
  type Forbidden,
  type HeldWrite,
  mapCheck,
  type SignIn,
  type SiteRules,
  type Veto,
  type VetoedWrites,
} from "../environments/index.ts";
import type { Action, Box, Screen } from "../gui/index.ts";
import { type PendingWrite, WriteDeclined } from "./approval.ts";
import { redactWrite, withoutHalfTyped } from "./redact-write.ts";
import type { PageView } from "./run-task.ts";
import { SecretRedactor } from "./secret-redactor.ts";
import { isMaskable, Secrets } from "./secrets.ts";
import type { TaskRequest } from "./task.ts";

/** What a task takes of the browser's `SiteSession`. */
interface TaskSession {
  readonly url: string;
  readonly hasDialog: boolean;
  readonly filledPasswords: ReadonlySet<string>;
  readonly renewedSignIn?: SignIn;
  readonly vetoed?: VetoedWrites;
  read(): Promise<Screen>;
  step(action: Action): Promise<{ screen: Screen; refusal?: string }>;
  settleWrites(): Promise<Screen>;
  passes(check: Check): boolean;
  screenshot(): Promise<Uint8Array>;
}

/** The options of a session that follow from its task. */
interface SessionRules {
  forbidden: Forbidden;
  files?: Files;
  readsText: boolean;
  deadlineMs: number;
  writes?: {
    readOnlyUrls: readonly string[];
    review?(writes: HeldWrite[], action: Action): Promise<boolean>;
    veto?: Veto;
  };
}

interface TaskPageOptions {
  site: SiteRules & { signIn?: SignIn };
  order: Pick<TaskRequest, "check" | "secrets" | "files" | "pageSeconds">;
  /** It must paint over the boxes, which show secrets. Without it, no picture is taken. */
  savePicture?(image: Uint8Array, boxes: Box[]): Promise<string>;
  /** The agent cannot work without them. */
  needsPictures: boolean;
  /** A write that follows an action which it rejects ends the task with `WriteDeclined`, unasked. */
  hasCritic: boolean;
  /** Where the site holds writes: one is sent when this resolves, and not if it throws. */
  approve(write: PendingWrite): Promise<void>;
}

/** A step, as a member who is asked about its writes sees it. */
type Cause = Omit<PendingWrite, "requests">;

/** A task's page. Secrets go in through it, and nothing that comes out of it holds one. */
export class TaskPage<Session extends TaskSession> {
  private readonly secrets: Secrets;
  private readonly redactor: SecretRedactor;
  private latest: Screen = {};
  private hasTypedSecret = false;
  /** A secret whose typing a dialog has stopped. Its field shows only once that is answered. */
  private cutShort?: { text: string; before: Screen };
  /** By the action that the session was given: a write may come a step after its cause. */
  private readonly causes = new WeakMap<Action, Cause>();

  private constructor(
    readonly session: Session,
    private readonly options: TaskPageOptions,
  ) {
    this.secrets = new Secrets(options.order.secrets);
    this.redactor = new SecretRedactor(this.secrets);
  }

  static async start<Session extends TaskSession>(
    startSession: (rules: SessionRules) => Promise<Session>,
    options: TaskPageOptions,
  ): Promise<TaskPage<Session>> {
    const { site, order, hasCritic } = options;
    const { forbidden, approval, readOnlyUrls } = site;
    const review = async (writes: HeldWrite[], action: Action): Promise<boolean> => {
      await options.approve(page.pendingOf(writes, action));
      return true;
    };
    const veto: Veto = (action) => isVetoed(page.causes.get(action)?.critique);
    const guards = { ...(approval === "writes" && { review }), ...(hasCritic && { veto }) };
    const session = await startSession({
      forbidden,
      files: order.files,
      readsText: checksText(order.check),
      deadlineMs: order.pageSeconds * 1000,
      writes: guards.review || guards.veto ? { readOnlyUrls, ...guards } : undefined,
    });
    const page: TaskPage<Session> = new TaskPage(session, options);
    return page;
  }

  async look(): Promise<PageView> {
    return this.sightOf(await this.session.read());
  }

  async act(cause: Cause): Promise<PageView> {
    const { action } = cause;
    const filled =
      action.type === "type" || action.type === "select"
        ? { ...action, text: this.secrets.fill(action.text) }
        : { ...action };
    this.causes.set(filled, cause);
    const hadDialog = this.session.hasDialog;
    const { screen, refusal } = await this.session.step(filled);
    const isStopped = this.session.hasDialog;
    if (this.cutShort && !isStopped) {
      this.redactor.noteTyping(this.cutShort.text, this.cutShort.before, screen);
      this.cutShort = undefined;
    }
    if (filled.type === "type" && action.type === "type" && filled.text !== action.text) {
      this.hasTypedSecret = true;
      this.redactor.noteTyping(action.text, this.latest, screen);
      if (isStopped && !hadDialog) this.cutShort = { text: action.text, before: this.latest };
    }
    return { ...(await this.sightOf(screen)), refusal: refusal && this.secrets.mask(refusal) };
  }

  /** The page once the writes that it was about to send have had their answer. */
  async settle(sight: PageView): Promise<PageView> {
    this.throwIfVetoed();
    if (this.options.site.approval === "none") return sight;
    return this.sightOf(await this.session.settleWrites());
  }

  private throwIfVetoed(): void {
    const { vetoed } = this.session;
    if (vetoed) throw new WriteDeclined(this.pendingOf(vetoed.writes, vetoed.action), "vetoed");
  }

  private pendingOf(writes: HeldWrite[], action: Action): PendingWrite {
    const cause = this.causes.get(action);
    if (!cause) throw new Error("A write was held for an action that the task did not take.");
    const typed = cause.action.type === "type" ? cause.action.text : "";
    const secrets = [
      this.secrets,
      ...this.redactor.reshaped,
      ...[...this.session.filledPasswords]
        .filter(isMaskable)
        .map((hidden) => new Secrets({ hidden })),
    ];
    const signIn = this.session.renewedSignIn ?? this.options.site.signIn;
    const requests = writes.map((write) =>
      withoutHalfTyped(redactWrite(write, secrets, signIn), typed),
    );
    return { ...cause, requests };
  }

  private async sightOf(read: Screen): Promise<PageView> {
    const { session, secrets } = this;
    const { order, needsPictures } = this.options;
    this.throwIfVetoed();
    this.latest = read;
    // A page can draw what was typed where no element tells of it, as on a canvas.
    const image = this.hasTypedSecret && !needsPictures ? undefined : await this.picture();
    const check = order.check && mapCheck(order.check, (text) => secrets.fill(text));
    return {
      url: secrets.mask(session.url),
      screen: { ...this.redactor.cover(this.latest).screen, image },
      passes: check ? session.passes(check) : null,
    };
  }

  /** The page may change while it is pictured, so what it shows before and after is painted over. */
  private async picture(): Promise<string | undefined> {
    const { savePicture } = this.options;
    if (!savePicture) return undefined;
    const before = this.redactor.cover(this.latest).boxes;
    const image = await this.session.screenshot();
    if (!this.secrets.isEmpty) this.latest = await this.session.read();
    const after = this.redactor.cover(this.latest).boxes;
    return savePicture(image, [...before, ...after]);
  }
}
