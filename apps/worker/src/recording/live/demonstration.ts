import { HIDDEN_PASSWORD } from "@tandem/browser";
import {
  type Action,
  contains,
  type Element,
  elementAt,
  elementOf,
  hasState,
  type Point,
  placeOf,
  type Screen,
  screenKey,
} from "@tandem/core/gui";
import type { Move } from "@tandem/core/learning";

/** Each holds a screenshot in memory. */
const MOST_MOVES = 200;
const MOST_HOVERS = 10;
/** Within a field, these only change its text, or move or select in it. */
const EDITING_KEYS =
  /^(.|Space|(Control|Meta|ControlOrMeta)\+(Shift\+)?[acvxyz]|(\w+\+)*(Arrow(Left|Right)|Home|End|Backspace|Delete))$/i;
/** What a press on these does depends on where it lands. */
const SURFACES = /^(canvas|slider)$/;

type Keystrokes = Extract<Action, { type: "type" | "select" | "key" }>;

const isField = (element: Element): boolean =>
  hasState(element, "editable") || element.options !== undefined;
const isControl = (element: Element): boolean => isField(element) || hasState(element, "clickable");
const isTab = (action: Action): boolean => action.type === "key" && /\bTab$/.test(action.keys);
const lineCount = (text = ""): number => text.split("\n").length;

const inViewOf = ({ elements = [] }: Screen): Element[] =>
  elements.filter(({ states = [] }) =>
    states.every((state) => !["offscreen", "covered", "concealed"].includes(state)),
  );
const focusOf = ({ elements = [] }: Screen): Element | undefined =>
  elements.find((element) => hasState(element, "focused"));
const sameOn = ({ elements = [] }: Screen, { id }: Element): Element | undefined =>
  elements.find((element) => element.id === id);
const passwordCount = ({ elements = [] }: Screen): number =>
  elements.filter(({ value }) => value === HIDDEN_PASSWORD).length;

/** What a press at a point was meant for. Nothing if it was on the background, to no effect. */
function pressedAt(point: Point, before: Screen, after: Screen): Element | undefined {
  const under = inViewOf(before).filter(({ box }) => box && contains(box, point));
  const focus = focusOf(after);
  const gained = focus && focus.id !== focusOf(before)?.id ? sameOn(before, focus) : undefined;
  const control = elementAt(under.filter(isControl), point);
  // A label hands its press on to its field.
  if (!control && gained && isControl(gained) && before.url === after.url) return gained;
  const other = elementAt(under, point);
  const matters = SURFACES.test(other?.role ?? "") || screenKey(before) !== screenKey(after);
  return control ?? (matters ? other : undefined);
}

/**
 * Turns what a person does into the fewer moves that an agent would make. The person has acted
 * through an agent's own actions, so the screens are an agent's too, and need no replay.
 */
export class Demonstration {
  readonly moves: Move[] = [];
  /** Why it cannot be saved. It then holds no moves. */
  objection?: string;
  /** Since the last move. One counts only if it brought up the next move's target. */
  private hovers: (Move & { revealed: Element[] })[] = [];

  /** The screens that may yet be saved. */
  get screens(): Screen[] {
    return [...this.moves, ...this.hovers].map(({ screen }) => screen);
  }

  /** Takes an action that was carried out, with the screens before and after it. */
  add(before: Screen, action: Action, after: Screen): void {
    if (this.objection) return;
    if (action.type === "type" || action.type === "key") this.addKeys(before, action, after);
    else if (action.type === "scroll") {
      if (screenKey(before) !== screenKey(after)) this.push({ screen: before, action });
    } else if (action.type === "drag") {
      // Within a field, a drag only selects.
      const start = elementAt(inViewOf(before), action.point);
      if (!start || !hasState(start, "editable")) this.push({ screen: before, action });
    } else if ("point" in action && action.point) {
      const target = elementOf({ ...action, point: undefined }, before.elements ?? []);
      this.addPointer(before, action, after, target ?? pressedAt(action.point, before, after));
    } else this.push({ screen: before, action });
    if (this.moves.length > MOST_MOVES) this.refuse(`It has more than ${MOST_MOVES} steps.`);
  }

  private addPointer(before: Screen, given: Action, after: Screen, target?: Element): void {
    if (!target && screenKey(before) === screenKey(after)) return;
    const isPointed = !target || SURFACES.test(target.role ?? "");
    const move = { screen: before, action: isPointed ? given : { ...given, ...placeOf(target) } };
    if (given.type === "hover") {
      const known = new Set(inViewOf(before).map(({ id }) => id));
      const revealed = inViewOf(after).filter(({ id }) => !known.has(id));
      if (revealed.length > 0)
        this.hovers = [...this.hovers, { ...move, revealed }].slice(-MOST_HOVERS);
      return;
    }
    const list = focusOf(before);
    const chosen = list && sameOn(after, list)?.value;
    const choosesOption = list?.options && target?.role === "option" && chosen === target.text;
    if (choosesOption && chosen !== undefined) this.enter(before, list, chosen);
    else this.push(move);
  }

  private addKeys(before: Screen, action: Keystrokes, after: Screen): void {
    const target = elementOf(action, before.elements ?? []) ?? focusOf(before);
    const field = target && isField(target) ? target : undefined;
    const now = field && (sameOn(after, field) ?? focusOf(after));
    const writes = action.type !== "key" || EDITING_KEYS.test(action.keys);
    if (
      writes &&
      (field?.value === HIDDEN_PASSWORD || passwordCount(after) > passwordCount(before))
    ) {
      this.refuse(
        "A password was typed, and no demonstration may hold one. Sign in before you record.",
      );
    } else if (field && now && isField(now) && this.staysIn(field, now, action, after)) {
      // A row of boxes, as for a code, passes the focus on as it is typed into.
      const goesOn = action.type !== "key" && focusOf(after)?.id !== now.id;
      const text = goesOn ? `${field.value ?? ""}${action.text}` : (now.value ?? "");
      if (text !== field.value) this.enter(before, field, text);
    } else if (action.type !== "key") {
      // Nothing tells whether it was a password.
      this.refuse("Text was typed that no field on the screen shows.");
    } else if (!writes || screenKey(before) !== screenKey(after)) {
      this.push({ screen: before, action });
    }
  }

  /** Whether keys did no more than work on their field's contents. */
  private staysIn(field: Element, now: Element, action: Action, after: Screen): boolean {
    if (action.type !== "key") return true;
    if (isTab(action)) return focusOf(after)?.id === field.id;
    if (field.options) return now.id === field.id;
    return EDITING_KEYS.test(action.keys) || lineCount(now.value) > lineCount(field.value);
  }

  /** The way to a field and all of its keys are one move, with what the field holds in the end. */
  private enter(before: Screen, field: Element, text: string): void {
    const leadsThere = ({ screen, action }: Move): boolean => {
      if (isTab(action) || ("element" in action && action.element === field.id)) return true;
      if (focusOf(screen)?.id !== field.id) return false;
      // An editor's new line shows in its text only once something is written on it.
      if (action.type === "key") return action.keys === "Enter" && text.includes("\n");
      return action.type === "scroll" && field.options !== undefined;
    };
    let [screen, target] = [before, field];
    for (let last = this.moves.at(-1); last && leadsThere(last); last = this.moves.at(-1)) {
      const earlier = sameOn(last.screen, field);
      if (!earlier) break;
      [screen, target] = [last.screen, earlier];
      this.moves.pop();
    }
    if (text === target.value) return;
    const type = field.options ? "select" : "type";
    this.push({ screen, action: { type, text, ...placeOf(target) } });
  }

  private push(move: Move): void {
    const needed = [move];
    for (const { revealed, ...hover } of this.hovers.toReversed()) {
      if (needed.some(({ action }) => elementOf(action, revealed))) needed.unshift(hover);
    }
    this.moves.push(...needed);
    this.hovers = [];
  }

  private refuse(objection: string): void {
    this.objection = objection;
    this.moves.length = 0;
    this.hovers = [];
  }
}
