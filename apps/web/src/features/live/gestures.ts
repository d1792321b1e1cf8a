import type { Action, Direction, Point } from "@tandem/core/gui";

/** A click is sent only after this long, since it may be half of a double one. */
const DOUBLE_CLICK_MS = 250;
/** A pointer that rests for this long hovers. */
const HOVER_MS = 400;
/** One scroll is most of a screen, so a wheel's turn within this time is one. */
const SCROLL_MS = 500;
/** In the site's pixels. */
const SHORTEST_DRAG = 12;
const UNSENT_KEYS = /^(Alt|AltGraph|CapsLock|Control|Meta|Shift|Dead|Process|Unidentified)$/;

type Keystroke = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

/** As the action `key` spells them. Nothing for what arrives as text instead: a character, or a paste. */
export function keysOf({ key, ctrlKey, metaKey, altKey, shiftKey }: Keystroke): string | undefined {
  // Control and Alt together are AltGr, which types a character.
  const isShortcut = (ctrlKey && !altKey) || metaKey;
  const isCharacter = [...key].length === 1;
  if (UNSENT_KEYS.test(key) || (isCharacter && (!isShortcut || /^v$/i.test(key)))) return undefined;
  // The worker's system need not be the member's.
  const held = { ControlOrMeta: isShortcut, Alt: altKey, Shift: shiftKey };
  const modifiers = Object.entries(held).flatMap(([name, isDown]) => (isDown ? name : []));
  return [...modifiers, key === " " ? "Space" : key].join("+");
}

const isNear = ([x1, y1]: Point, [x2, y2]: Point): boolean =>
  Math.hypot(x2 - x1, y2 - y1) < SHORTEST_DRAG;

/** Turns a member's input into actions, in the order in which it came. */
export class Gestures {
  private pressedAt?: Point;
  private click?: Point;
  private timer?: ReturnType<typeof setTimeout>;
  private scrolledAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly send: (action: Action) => void) {}

  act(action: Action): void {
    this.flush();
    this.send(action);
  }

  press(point: Point): void {
    if (!this.click || !isNear(this.click, point)) this.flush();
    clearTimeout(this.timer);
    this.pressedAt = point;
  }

  release(to: Point): void {
    const { pressedAt: point, click } = this;
    this.pressedAt = undefined;
    if (!point) return;
    if (!isNear(point, to)) this.act({ type: "drag", point, to });
    else if (click) {
      this.click = undefined;
      this.send({ type: "double_click", point });
    } else {
      this.click = point;
      this.timer = setTimeout(() => this.flush(), DOUBLE_CLICK_MS);
    }
  }

  move(point: Point): void {
    if (this.pressedAt || (this.click && isNear(this.click, point))) return;
    this.flush();
    this.timer = setTimeout(() => this.send({ type: "hover", point }), HOVER_MS);
  }

  leave(): void {
    this.pressedAt = undefined;
    this.flush();
  }

  wheel(point: Point, across: number, down: number): void {
    if (performance.now() - this.scrolledAt < SCROLL_MS) return;
    this.scrolledAt = performance.now();
    const sideways: Direction = across > 0 ? "right" : "left";
    const direction = Math.abs(across) > Math.abs(down) ? sideways : down > 0 ? "down" : "up";
    this.act({ type: "scroll", direction, point });
  }

  private flush(): void {
    clearTimeout(this.timer);
    if (this.click) this.send({ type: "click", point: this.click });
    this.click = undefined;
  }
}
