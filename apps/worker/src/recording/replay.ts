import { isInOtherFrame } from "@tandem/browser";
import { advance } from "@tandem/core/agents";
import { type Environment, FULL_REWARD } from "@tandem/core/environments";
import {
  type Action,
  centre,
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
/** For one jump of a script's. */
const MOST_SCROLLS = 30;

/** Thrown when a replay fills a field otherwise than the person did. */
export class OtherValues extends Error {}

/** Does a recording again as an agent would, for the screens that an agent would get. */
export class Replay {
  /** With the hovers and scrolls that turned out to be needed. */
  readonly moves: Move[] = [];
  /** How many of the recorded moves are among them. */
  taken = 0;
  /** As it stands. */
  screen: Screen = {};
  private end?: { passed: boolean };
  /** Of the move in hand. Nothing after the last, whose screen is whole. */
  private isFramed?: boolean;

  constructor(
    private readonly environment: Environment,
    private readonly recording: Recording,
  ) {}

  /** Whether the task's check passed. */
  async run(task: string, seed: number): Promise<boolean> {
    const { moves, finalScreen, finalHovered } = this.recording;
    this.screen = (await this.environment.reset(task, seed, "checker")).screen;
    for (const move of moves) {
      this.isFramed = move.isFramed === true;
      const isThere = (): boolean => this.relocated(move) !== undefined;
      await this.reveal(isThere, move.screen, move.hovered);
      const action = this.relocated(move);
      if (this.end || !action) break;
      this.compare(move.screen, elementOf(move.action, move.screen.elements ?? []), action);
      if (action.type === "key") await this.focusAsIn(move.screen);
      this.taken++;
      await this.take(action);
      if (this.end) break;
    }
    this.isFramed = undefined;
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

  /** The part of the screen that the recorder saw of the move in hand. */
  private get part(): Screen {
    const { screen, isFramed } = this;
    const elements = screen.elements?.filter((each) => isInOtherFrame(each) === isFramed);
    return isFramed === undefined ? screen : { ...screen, elements };
  }

  /** A script gives a field the focus without a press. */
  private async focusAsIn(recorded: Screen): Promise<void> {
    const field = recorded.elements?.find((each) => hasState(each, "focused"));
    const twin = field && hasState(field, "editable") && twinOf(field, recorded, this.part);
    if (twin && !hasState(twin, "focused")) await this.take({ type: "click", ...placeOf(twin) });
  }

  private compare(recorded: Screen, target?: Element, action?: Action): void {
    const refilled = action?.type === "type" || action?.type === "select" ? target : undefined;
    const difference = this.recording.fields.difference(recorded, this.part, refilled);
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
    const way = this.scrollToward(recorded)?.direction;
    for (let count = 0; count < MOST_SCROLLS && !isOver(); count++) {
      const scroll = this.scrollToward(recorded);
      if (!scroll || scroll.direction !== way) return;
      await this.take(scroll);
    }
  }

  /** A script scrolls without a wheel or a key, so only the recorded screen shows that it has. */
  private scrollToward(recorded: Screen): (Action & { type: "scroll" }) | undefined {
    const { elements = [] } = recorded;
    for (const region of elements.filter(({ scrolled }) => scrolled !== undefined)) {
      const twin = twinOf(region, recorded, this.part);
      const lag = (region.scrolled ?? 0) - (twin?.scrolled ?? 0);
      if (twin?.box && lag !== 0 && !hasState(twin, "offscreen"))
        return { type: "scroll", direction: lag > 0 ? "down" : "up", point: centre(twin.box) };
    }
    const passed = elements.find(({ box }) => box && box[1] < 0);
    const { box } = (passed && twinOf(passed, recorded, this.part)) ?? {};
    const isBehind = box && passed?.box && box[1] > passed.box[1];
    return isBehind ? { type: "scroll", direction: "down" } : undefined;
  }

  /** A hover that brings nothing up is not kept. */
  private async hoverUntil(
    isOver: () => boolean,
    recorded: Screen,
    hovered: readonly Element[],
  ): Promise<void> {
    const untried = new Set(hovered);
    while (!isOver()) {
      const twin = (element: Element): Element | undefined => twinOf(element, recorded, this.part);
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
    // A scroll's point is on the screen, except that a frame counts from its own corner.
    const isPointed = action.type === "scroll" ? this.isFramed : !("element" in action);
    if (isPointed && "point" in action && action.point) {
      const point = this.moved(action.point, recorded);
      return point && { ...action, point };
    }
    const target = "element" in action ? elementOf(action, recorded.elements ?? []) : undefined;
    if (!target) return action;
    const twin = twinOf(target, recorded, this.part);
    const isLocked = twin && hasState(twin, "disabled") && !hasState(target, "disabled");
    return twin && !isLocked ? { ...action, ...placeOf(twin) } : undefined;
  }

  /** A point follows the element under it, since a replay is scrolled a little otherwise. */
  private moved([x, y]: Point, recorded: Screen): Point | undefined {
    const under = elementAt(recorded.elements ?? [], [x, y]);
    if (!under?.box) return [x, y];
    const { box } = twinOf(under, recorded, this.part) ?? {};
    if (!box) return undefined;
    const point: Point = [x + box[0] - under.box[0], y + box[1] - under.box[1]];
    return point[1] < (this.screen.height ?? Number.POSITIVE_INFINITY) ? point : undefined;
  }
}
