import { advance } from "@tandem/core/agents";
import { type Environment, FULL_REWARD } from "@tandem/core/environments";
import {
  type Action,
  type Element,
  elementAt,
  elementOf,
  hasState,
  type Point,
  placeOf,
  type Screen,
} from "@tandem/core/gui";
import { type Move, twinOf } from "@tandem/core/learning";
import type { Recording } from "./capture.ts";
import type { RecordedMove } from "./moves.ts";

/** A person may stop between two of an agent's scrolls, and a list may grow as it is scrolled. */
const MOST_EXTRA_SCROLLS = 2;

/** Thrown when a replay fills a field otherwise than the person did. */
export class OtherValues extends Error {}

/** Does a recording again as an agent would, for the screens that an agent would get. */
export class Replay {
  /** With the hovers and scrolls that turned out to be needed. */
  readonly moves: Move[] = [];
  /** How many of the recorded moves are among them. */
  taken = 0;
  private screen: Screen = {};
  private end?: { passed: boolean };

  constructor(
    private readonly environment: Environment,
    private readonly recording: Recording,
  ) {}

  /** Whether the task's check passed. */
  async run(task: string, seed: number): Promise<boolean> {
    const { moves, finalScreen, finalHovered } = this.recording;
    this.screen = (await this.environment.reset(task, seed, "checker")).screen;
    for (const move of moves) {
      const isThere = (): boolean => this.relocated(move) !== undefined;
      await this.reveal(isThere, move.screen, move.hovered);
      const action = this.relocated(move);
      if (this.end || !action) break;
      this.compare(move.screen, elementOf(move.action, move.screen.elements ?? []), action);
      this.taken++;
      await this.take(action);
      if (this.end) break;
    }
    if (this.taken === moves.length) {
      await this.reveal(() => false, finalScreen, finalHovered);
      this.compare(finalScreen);
    }
    // The check ends a replay before the `finish` that an agent would have to say.
    const last = moves.at(-1)?.action;
    if (this.end?.passed && last?.type === "finish" && this.taken < moves.length)
      this.moves.push({ screen: this.screen, action: last });
    return this.end?.passed ?? false;
  }

  private compare(recorded: Screen, target?: Element, action?: Action): void {
    const refilled = action?.type === "type" || action?.type === "select" ? target : undefined;
    const difference = this.recording.fields.difference(recorded, this.screen, refilled);
    if (difference) throw new OtherValues(difference);
  }

  private async take(action: Action): Promise<void> {
    this.moves.push({ screen: this.screen, action });
    const { screen, end } = await advance(this.environment, action, Number.POSITIVE_INFINITY);
    this.screen = screen;
    if (end) this.end = { passed: end.reward >= FULL_REWARD };
  }

  /** Hovers where the person's pointer was, or scrolls on, until the next target is there. */
  private async reveal(
    isThere: () => boolean,
    recorded: Screen,
    hovered: readonly Element[],
  ): Promise<void> {
    const isOver = (): boolean => this.end !== undefined || isThere();
    const last = this.moves.at(-1)?.action;
    await this.hoverUntil(isOver, recorded, hovered);
    for (
      let count = 0;
      last?.type === "scroll" && count < MOST_EXTRA_SCROLLS && !isOver();
      count++
    ) {
      await this.take(last);
      await this.hoverUntil(isOver, recorded, hovered);
    }
  }

  /** A hover that brings nothing up is not kept. */
  private async hoverUntil(
    isOver: () => boolean,
    recorded: Screen,
    hovered: readonly Element[],
  ): Promise<void> {
    const untried = new Set(hovered);
    while (!isOver()) {
      const twin = (element: Element): Element | undefined =>
        twinOf(element, recorded, this.screen);
      const next = [...untried].find(twin);
      const target = next && twin(next);
      if (!next || !target) return;
      untried.delete(next);
      const before = new Set(this.screen.elements?.map(({ id }) => id));
      await this.take({ type: "hover", ...placeOf(target) });
      const shows = this.screen.elements?.some(({ id }) => !before.has(id));
      if (!shows && !isOver()) this.moves.pop();
    }
  }

  /** The move's action on the present screen. Nothing if its target is not there to be used. */
  private relocated({ screen: recorded, action }: RecordedMove): Action | undefined {
    if (action.type === "drag") {
      const [point, to] = [this.moved(action.point, recorded), this.moved(action.to, recorded)];
      return point && to && { ...action, point, to };
    }
    const target = "element" in action ? elementOf(action, recorded.elements ?? []) : undefined;
    if (!target) return action;
    const twin = twinOf(target, recorded, this.screen);
    const isLocked = twin && hasState(twin, "disabled") && !hasState(target, "disabled");
    return twin && !isLocked ? { ...action, ...placeOf(twin) } : undefined;
  }

  /** A point follows the element under it, since a replay is scrolled a little otherwise. */
  private moved([x, y]: Point, recorded: Screen): Point | undefined {
    const under = elementAt(recorded.elements ?? [], [x, y]);
    if (!under?.box) return [x, y];
    const { box } = twinOf(under, recorded, this.screen) ?? {};
    if (!box) return undefined;
    const point: Point = [x + box[0] - under.box[0], y + box[1] - under.box[1]];
    return point[1] < (this.screen.height ?? Number.POSITIVE_INFINITY) ? point : undefined;
  }
}
