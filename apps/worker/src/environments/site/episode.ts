import type { SiteSession } from "@tandem/browser";
import { type Fields, isFields } from "@tandem/core/common";
import {
  type DrawnTask,
  drawTask,
  EnvironmentError,
  FULL_REWARD,
  instantiate,
  isSamePath,
  type Judgement,
  judgeGoal,
  QueryError,
  type SiteRequest,
  SolvedAtStart,
  type SuiteTask,
} from "@tandem/core/environments";
import type { Finish, Screen } from "@tandem/core/gui";
import { queries } from "../queries/query-process.ts";

const MOST_STATE_BYTES = 20 * 2 ** 20;

/** A task and where it is played. */
export interface Placement {
  task: SuiteTask;
  site: { origins: readonly string[] };
  /** Gives the state, in place of the suite's request for it. */
  readState?(): Promise<unknown>;
  /** For a site whose pages save in the background. */
  awaitSaved?(session: SiteSession): Promise<unknown>;
}

async function requestState(session: SiteSession, request: SiteRequest): Promise<unknown> {
  const body = await session.request(request);
  if (body.length > MOST_STATE_BYTES)
    throw new EnvironmentError(
      `The state at ${request.url} is over ${MOST_STATE_BYTES / 2 ** 20} MiB. Give only what tasks need.`,
    );
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    throw new EnvironmentError(`The state at ${request.url} is not JSON.`);
  }
}

function asState(value: unknown): Fields {
  if (isFields(value)) return value;
  throw new EnvironmentError('The state must be a JSON object, such as {"orders": [...]}.');
}

/** One seed of a task in one session, from the site's reset to its judgement. */
export class SiteEpisode {
  private constructor(
    private readonly session: SiteSession,
    readonly drawn: DrawnTask,
    private readonly state?: { before: Fields; read(): Promise<Fields> } & Pick<
      Placement,
      "awaitSaved"
    >,
  ) {}

  /** Resets the site, and draws the task's values. */
  static async prepare(
    session: SiteSession,
    { task, site: { origins }, readState, awaitSaved }: Placement,
    seed: number,
  ): Promise<SiteEpisode> {
    const { reset, state: request } = instantiate(task, seed, origins);
    if (typeof reset === "string") await session.visit(reset);
    else if (reset) await session.request(reset);
    const source = readState ?? (request && (() => requestState(session, request)));
    // A suite without state has no queries.
    if (!source) return new SiteEpisode(session, await drawTask(task, seed, origins));
    const read = async (): Promise<Fields> => asState(await source());
    const before = await read();
    const drawn = await queries.drawTask(task, seed, origins, before);
    return new SiteEpisode(session, drawn, { before, read, awaitSaved });
  }

  /** Only the agent's `finish` can solve it: it must answer, or give up. */
  get needsFinish(): boolean {
    const { givesUp, answer } = this.drawn.goal;
    return givesUp || answer !== undefined;
  }

  /** On the last screen. */
  get pagePasses(): boolean {
    const { check } = this.drawn;
    return !check || this.session.passes(check);
  }

  /** Opens the start page. Throws `SolvedAtStart`. */
  async open(): Promise<Screen> {
    const { start, stateHolds, values } = this.drawn;
    const screen = await this.session.open(start);
    if (this.needsFinish || !stateHolds || !this.pagePasses) return screen;
    throw new SolvedAtStart(
      `The checker passes before any action, with seed ${values.seed}. Make it stricter, or reset the site.`,
    );
  }

  /** At the episode's end. */
  async judge(finish?: Finish): Promise<Judgement> {
    await this.awaitWrites();
    return this.judgeNow(finish);
  }

  async readState(): Promise<Fields | undefined> {
    await this.awaitWrites();
    return this.state?.read();
  }

  /** What the episode did to the data before its page broke or a veto ended it. Nothing if that cannot be read. */
  async judgeCutShort(): Promise<Judgement> {
    if (this.state) await this.session.awaitAnswers();
    return this.judgeNow().catch((error: unknown) => {
      if (error instanceof QueryError || !(error instanceof EnvironmentError)) throw error;
      return { reward: 0 };
    });
  }

  /** The judgement, if it would succeed as it stands. */
  async solved(): Promise<Judgement | undefined> {
    if (this.needsFinish || !this.pagePasses) return undefined;
    await this.state?.awaitSaved?.(this.session);
    const judgement = await this.judgeNow();
    return judgement.reward >= FULL_REWARD ? judgement : undefined;
  }

  /** Why an agent may not enter this address. The lab's own requests would undo or reveal its work. */
  objectionToEntering(address: string): string | undefined {
    const { check, reset, state } = this.drawn;
    if (check?.urlIncludes !== undefined)
      return "This task is checked by its URL, so none may be entered";
    if (!state) return undefined;
    const own = [state.url, typeof reset === "string" ? reset : (reset?.url ?? state.url)];
    return own.some((url) => isSamePath(address, url, this.session.url))
      ? "That address is the suite's own, to read or reset the site"
      : undefined;
  }

  /** A write that is on its way counts. */
  private async awaitWrites(): Promise<void> {
    const { state, session } = this;
    await state?.awaitSaved?.(session);
    if (state) await session.awaitAnswers();
  }

  private async judgeNow(finish?: Finish): Promise<Judgement> {
    const { state, pagePasses, drawn } = this;
    if (!state) return judgeGoal(drawn.goal, { finish, pagePasses });
    const states = { before: state.before, after: await state.read() };
    return queries.judgeGoal(drawn.goal, { finish, pagePasses, states });
  }
}
