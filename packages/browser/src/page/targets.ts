import type { Box, Point } from "@tandem/core/gui";
import type { ActionTarget, Aim } from "../driver/protocol.ts";
import { finishAnimations } from "./animations.ts";
import { boxOf, elementAtPoint, intersection, originOf } from "./boxes.ts";
import { isDisabled } from "./describe.ts";
import { closest, focusedElement, is, isHtml } from "./dom.ts";
import { chooseOption, isFormatted, setFormatted } from "./fields.ts";
import type { Reader } from "./reader.ts";
import { isField, takesText } from "./roles.ts";
import { spotOn } from "./spots.ts";
import { isParked } from "./structure.ts";

/** Works out where an action lands. What keys and presses cannot do, it does itself. */
export class Targets {
  constructor(private readonly reader: Reader) {}

  press(target: ActionTarget): Aim {
    return this.aimAt(target, (node) => this.reach(node));
  }

  type(target: ActionTarget, text: string): Aim {
    return this.aimAt(target, (node) => {
      const field = fieldOf(node);
      if (!field || !takesText(field)) return { refusal: "The target takes no text" };
      if (is(field, "input") && isFormatted(field)) {
        const { refusal } = this.reach(field);
        return { refusal: refusal ?? setFormatted(field, text) };
      }
      return isUntargeted(target) ? { focused: true } : this.reach(field);
    });
  }

  select(target: ActionTarget, text: string): Aim {
    return this.aimAt(target, (node) => {
      const field = fieldOf(node);
      if (!field || !is(field, "select")) return { refusal: "The target is not a list of options" };
      return { refusal: this.reach(field).refusal ?? chooseOption(field, text) };
    });
  }

  private aimAt(target: ActionTarget, aim: (node: Element) => Aim): Aim {
    if (target.element !== undefined) {
      const node = this.reader.nodeOf(target.element);
      return node ? aim(node) : { refusal: `The screen has no element ${target.element}` };
    }
    const node = target.point ? elementAtPoint(target.point) : focusedElement();
    if (!node) return { refusal: "The action has no target, and nothing has the focus" };
    const frame = is(node, "iframe") ? this.reader.idOf(node) : undefined;
    return frame === undefined ? aim(node) : { frame };
  }

  /** Scrolls only if the element cannot be pressed where it is. */
  private reach(node: Element): Aim {
    if (isDisabled(node)) return { refusal: "The target is disabled" };
    const shown = this.spot(node);
    if (shown) return { point: shown };
    for (const block of ["nearest", "center"] as const) {
      node.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      const point = this.spot(node);
      if (point) return { point, scrolled: true };
    }
    if (isHtml(node) && isParked(node, getComputedStyle(node))) {
      node.focus();
      finishAnimations(document);
      const point = this.spot(node);
      if (point) return { point, scrolled: true };
    }
    return { refusal: "The target is covered by something else" };
  }

  private spot(node: Element): Point | undefined {
    const viewport: Box = [0, 0, innerWidth, innerHeight];
    const box = boxOf(node.getBoundingClientRect(), originOf(node.ownerDocument));
    const shown = intersection(box, viewport);
    if (shown[0] > shown[2] || shown[1] > shown[3]) return undefined;
    return spotOn(node, shown, (part) => this.reader.idOf(part) !== undefined);
  }
}

function isUntargeted({ element, point }: ActionTarget): boolean {
  return element === undefined && point === undefined;
}

/** The field that a node is, is part of, or labels. */
function fieldOf(node: Element): Element | null {
  const owner = closest(node, (each) => isField(each) || is(each, "label"));
  return owner && is(owner, "label") ? owner.control : owner;
}
