import { range } from "@tandem/core/common";
import type { Point } from "@tandem/core/gui";
import type { DevToolsSession } from "../pipe.ts";

type Button = "left" | "right";

const DRAG_MOVES = 4;

/** Real mouse events. Those of one gesture are sent together: the browser keeps their order. */
export class Mouse {
  private position: Point = [0, 0];

  constructor(private readonly session: DevToolsSession) {}

  move(point: Point, button: Button | "none" = "none"): Promise<unknown> {
    this.position = point;
    const [x, y] = point;
    return this.session.send("Input.dispatchMouseEvent", { type: "mouseMoved", x, y, button });
  }

  /**
   * Moves in place, after a scroll. The browser hovers what has slid under the pointer only if it
   * happens to draw, and a menu that sees this without a move can then choose that item.
   */
  stir(): Promise<unknown> {
    return this.move(this.position);
  }

  click(point: Point, button: Button = "left", times = 1): Promise<unknown> {
    return Promise.all([
      this.move(point),
      ...range(times, 1).flatMap((count) => [
        this.button("mousePressed", button, count),
        this.button("mouseReleased", button, count),
      ]),
    ]);
  }

  /** Keeps the left button down for as long as `meanwhile` takes. */
  async hold(point: Point, meanwhile: () => Promise<unknown>): Promise<void> {
    await Promise.all([this.move(point), this.button("mousePressed", "left", 1)]);
    await meanwhile();
    await this.button("mouseReleased", "left", 1);
  }

  drag([x1, y1]: Point, [x2, y2]: Point): Promise<void> {
    return this.hold([x1, y1], async () => {
      // One at a time, or the browser would merge them. The last is repeated for drop targets.
      for (const move of range(DRAG_MOVES + 1, 1)) {
        const share = Math.min(move / DRAG_MOVES, 1);
        await this.move([x1 + (x2 - x1) * share, y1 + (y2 - y1) * share], "left");
      }
    });
  }

  async wheel([x, y]: Point, [deltaX, deltaY]: Point): Promise<void> {
    await this.move([x, y]);
    await this.session.send("Input.dispatchMouseEvent", {
      type: "mouseWheel",
      x,
      y,
      deltaX,
      deltaY,
    });
  }

  private button(
    type: "mousePressed" | "mouseReleased",
    button: Button,
    clickCount: number,
  ): Promise<unknown> {
    const [x, y] = this.position;
    return this.session.send("Input.dispatchMouseEvent", { type, x, y, button, clickCount });
  }
}
