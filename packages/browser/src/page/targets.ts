import type { Box, Point } from "@tandem/core/gui";
import type { ActionTarget, Aim, FieldPart, FieldState } from "../driver/protocol.ts";
import { TAKES_FILES, TAKES_NO_TEXT } from "../driver/refusals.ts";
import { finishAnimations } from "./animations.ts";
import { boxOf, elementAtPoint, intersection, originOf } from "./boxes.ts";
import { contentsOf, isDisabled } from "./describe.ts";
import { closest, drawnParent, focusedElement, is, isFrame, isHtml } from "./dom.ts";
import { chooseOption, isFormatted, setFormatted } from "./fields.ts";
import { closeListFor, keepListsShut, openList } from "./native-list.ts";
import type { Reader } from "./reader.ts";
import { isField, takesText } from "./roles.ts";
import { scrollingExtent } from "./scrolling.ts";
import { spotOn } from "./spots.ts";
import { isParked } from "./structure.ts";

/** A box up to this many times as tall as its field is a part of the same widget. */
const WIDGET_RATIO = 3;

/** Works out where an action lands. What keys and presses cannot do, it does itself. */
export class Targets {
  /** What the last `type` was aimed at, and then what its press gave the focus to. */
  private typing: { field?: Element; isPressed?: boolean } = {};

  constructor(
    private readonly reader: Reader,
    private readonly actsAsPerson = false,
  ) {}

  press(target: ActionTarget): Aim {
    keepListsShut(!this.actsAsPerson);
    return this.aimAt(target, (node) => this.reach(node));
  }

  type(target: ActionTarget, text: string): Aim {
    const aim = this.aimAt(target, (node) => {
      const field = fieldOf(node) ?? undefined;
      this.typing = { field };
      if (field && is(field, "input") && field.type === "file") return { refusal: TAKES_FILES };
      if (field && is(field, "select") && this.actsAsPerson) return this.choose(field, text);
      if (!field || !takesText(field)) {
        const mayOpen = this.actsAsPerson && !isUntargeted(target) && invitesText(field ?? node);
        return mayOpen ? this.reach(field ?? node) : { refusal: TAKES_NO_TEXT };
      }
      if (is(field, "input") && isFormatted(field)) {
        const { refusal } = this.reach(field);
        return { refusal: refusal ?? setFormatted(field, text) };
      }
      return isUntargeted(target) ? { focused: true } : this.reachField(field);
    });
    return { ...aim, keyByKey: this.actsAsPerson };
  }

  /** After the press of a `type`: keeps the focus in its field, and selects a line's contents or end. */
  selectField(part: FieldPart): FieldState {
    const focused = focusedElement();
    const { field: aimed, isPressed } = this.typing;
    // A widget may hand the focus on when it is pressed, or draw its field anew.
    const follows = !(isPressed && aimed?.isConnected) && focused && takesText(focused);
    const field = follows ? focused : aimed;
    this.typing = { field, isPressed: true };
    if (!field || !isHtml(field) || !takesText(field)) return null;
    if (field !== focused) field.focus();
    if (is(field, "input") || is(field, "textarea")) field.select();
    if (part === "end") moveToEnd(field);
    const [contents, isOneLine] = [contentsOf(field) ?? "", is(field, "input")];
    return {
      contents,
      isOneLine,
      selectsByKeys: is(field, "textarea") || (!isOneLine && !!contents),
    };
  }

  /** Whether the field has lost the key that was typed over what it keeps. If so, its end is selected. */
  hasLostKey(kept: string): boolean {
    const { field } = this.typing;
    const isLost =
      !!field && is(field, "input") && field.value === kept && field.selectionEnd === kept.length;
    if (isLost) moveToEnd(field);
    return isLost;
  }

  /** Where a scroll without a point turns the wheel: on an open list, in the middle, or on what else scrolls. */
  wheelSpot(middle: Point, axis: string): Point {
    if (!this.actsAsPerson) return middle;
    const moves = (node: Element | null): boolean =>
      !!node && (isFrame(node) || scrollingExtent(node, axis === "x" ? 0 : 1) !== undefined);
    const regions = moves(elementAtPoint(middle)) ? [] : this.reader.regions().filter(moves);
    return (
      [openList() ?? [], regions]
        .flat()
        .map((node) => this.spot(node))
        .find(Boolean) ?? middle
    );
  }

  scroll(target: ActionTarget, axis: string): Aim {
    if (!this.actsAsPerson) return {};
    return this.aimAt(target, (node) => ({ extent: scrollingExtent(node, axis === "x" ? 0 : 1) }));
  }

  select(target: ActionTarget, text: string): Aim {
    return this.aimAt(target, (node) => {
      const field = fieldOf(node);
      if (!field || !is(field, "select")) return { refusal: "The target is not a list of options" };
      return this.choose(field, text);
    });
  }

  private choose(list: HTMLSelectElement, text: string): Aim {
    return { refusal: this.reach(list).refusal ?? chooseOption(list, text) };
  }

  private aimAt(target: ActionTarget, aim: (node: Element) => Aim): Aim {
    if (target.element !== undefined) {
      const node = this.reader.nodeOf(target.element);
      return node ? aim(node) : { refusal: `The screen has no element ${target.element}` };
    }
    const node = target.point ? elementAtPoint(target.point) : focusedElement();
    if (!node) return { refusal: "The action has no target, and nothing has the focus" };
    const frame = isFrame(node) ? this.reader.idOf(node) : undefined;
    return frame === undefined ? aim(node) : { frame };
  }

  /** A widget may lay its caption or its chosen value over its field. */
  private reachField(field: Element): Aim {
    const aim = this.reach(field);
    if (aim.point || !this.actsAsPerson || isDisabled(field)) return aim;
    const { left, top, width, height } = field.getBoundingClientRect();
    const [x, y] = originOf(field.ownerDocument);
    const point: Point = [x + left + width / 2, y + top + height / 2];
    const cover = elementAtPoint(point);
    if (closest(cover, (each) => each.matches("a, button, [role=button]"))) return aim;
    const widget = closest(drawnParent(field), (each) => each.contains(cover));
    const isOneWidget = widget && widget.getBoundingClientRect().height <= WIDGET_RATIO * height;
    return isOneWidget ? { point, scrolled: true } : aim;
  }

  /** Scrolls only if the element cannot be pressed where it is. */
  private reach(node: Element): Aim {
    if (isDisabled(node)) return { refusal: "The target is disabled" };
    closeListFor(node);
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

function moveToEnd(field: Element): void {
  // An input for a number or an address has no caret that a script can move.
  if (is(field, "input") && field.selectionEnd !== null)
    field.setSelectionRange(field.value.length, field.value.length);
}

function isUntargeted({ element, point }: ActionTarget): boolean {
  return element === undefined && point === undefined;
}

/** A widget that shows its field, unlocks it or gives it the focus only when it is pressed. */
function invitesText(node: Element): boolean {
  if (isField(node))
    return is(node, "input") && /^(text|email|password|search|tel)$/.test(node.type);
  const roles = "[role=combobox], [role=searchbox], [role=textbox]";
  return getComputedStyle(node).cursor === "text" || !!closest(node, (each) => each.matches(roles));
}

/** The field that a node is, is part of, or labels. */
function fieldOf(node: Element): Element | null {
  const owner = closest(node, (each) => isField(each) || is(each, "label"));
  return owner && is(owner, "label") ? owner.control : owner;
}
