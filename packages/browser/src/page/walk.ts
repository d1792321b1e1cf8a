import type { Box, Point } from "@tandem/core/gui";
import { finishAnimations } from "./animations.ts";
import {
  boxOf,
  type Clip,
  clipInside,
  frameCorner,
  intersection,
  isSliver,
  scrolls,
  textRects,
  union,
} from "./boxes.ts";
import { drawnChildren, is, isElement, isFrame, isHtml, isText } from "./dom.ts";
import { controlRole, isField, isListBox, isToggle, paintedRole, textRole } from "./roles.ts";
import { spotOn } from "./spots.ts";
import { isFormatting, isItem, isParked, isTableRow, isUndrawn, showsToggle } from "./structure.ts";

/** An SVG up to this size is one icon, not a drawing with parts. */
const ICON_PIXELS = 32;

/** A list item, table row or card, and the range of the found elements that lie in it. */
export interface Item {
  node: Element;
  start: number;
  end: number;
}

/** An element worth reporting, with what only the walk can know of it. */
export interface Found {
  node: Element;
  style: CSSStyleDeclaration;
  role: string;
  text: string;
  box: Box;
  /** The part of the box that is in view. */
  shown: Box;
  clickable: boolean;
  scrollable?: boolean;
  /** A control that shows only under the pointer or the focus. */
  concealed?: boolean;
  icon?: Element;
  /** A control that only wraps it, and is reported with it as one. */
  wrapper?: Element;
  /** The innermost first. */
  items: Item[];
}

interface Place {
  origin: Point;
  clip: Clip;
  /** The clips of the boxes that contain absolute and fixed descendants. */
  absoluteClip: Clip;
  fixedClip: Clip;
  /** The control, or the run of text, that takes in the text and icons found here. */
  owner?: Found;
  insideControl?: boolean;
  /** Inside the label of a checkbox, whose text is reported as the checkbox's label. */
  muted?: boolean;
  pointer?: boolean;
  /** Inside something transparent, where only controls count. */
  transparent?: boolean;
  /** Whether the parent can be seen or scrolled to. */
  seen?: boolean;
}

/** Finds what a person could see or scroll to, in reading order. */
export class Walk {
  readonly found: Found[] = [];

  constructor(private readonly ignored: ReadonlySet<Element>) {}

  visitDocument(owner: Document, [x, y]: Point, outer?: Clip): void {
    const root = owner.scrollingElement ?? owner.documentElement;
    const view = owner.defaultView;
    if (!root || !view) return;
    const box: Box = [x, y, x + view.innerWidth, y + view.innerHeight];
    const overflow = { overflowX: "auto", overflowY: "auto" };
    const clip = clipInside(outer ?? { shown: box, reachable: box }, root, box, overflow);
    this.visit(owner.documentElement, {
      origin: [x, y],
      clip,
      absoluteClip: clip,
      fixedClip: clip,
    });
  }

  private visit(node: Element, outer: Place): void {
    if (isUndrawn(node) || this.ignored.has(node)) return;
    if (node.shadowRoot) finishAnimations(node.shadowRoot);
    const style = getComputedStyle(node);
    const { display, position } = style;
    const transparent = outer.transparent || (style.opacity === "0" && !isToggle(node));
    if (display === "none" || (transparent && outer.insideControl)) return;

    let { clip } = outer;
    if (position === "absolute") clip = outer.absoluteClip;
    if (position === "fixed") clip = outer.fixedClip;
    const box = drawnBox(node, style, outer.origin);
    const visible = style.visibility === "visible";
    const seen = visible && !isSliver(intersection(box, clip.reachable));
    const pointer = style.cursor === "pointer";
    const shown = intersection(box, clip.shown);
    const self: Found = {
      node,
      style,
      role: "",
      text: "",
      box,
      shown,
      clickable: pointer,
      items: [],
    };

    if (isFrame(node)) {
      if (seen && !transparent) this.visitFrame(node, self, outer.origin, clip);
      return;
    }

    const isRoot = node.localName === "html" || node.localName === "body";
    const place: Place = { ...outer, clip, pointer, transparent, seen: seen || isRoot };
    const canClip = isHtml(node) ? !isRoot && display !== "inline" : node.localName === "svg";
    if (canClip && style.overflow !== "visible") {
      place.clip = clipInside(clip, node, box, style);
      self.scrollable = canScroll(node, style);
    }
    if (position !== "static") place.absoluteClip = place.clip;
    if (is(node, "label") && node.control && isToggle(node.control)) {
      if (showsToggle(node.control)) place.muted = true;
      else self.role = controlRole(node.control) ?? "";
    }

    const start = this.found.length;
    const parked = !seen && visible && outer.seen && isParked(node, style);
    const role = seen || parked ? self.role || controlRole(node) : undefined;
    if (role && (parked || !transparent || takesPointer(self))) {
      Object.assign(self, { role, clickable: true, concealed: parked || transparent });
      this.visitControl(self, { ...place, transparent: false });
    } else if (transparent) {
      for (const child of drawnChildren(node).filter(isElement)) this.visit(child, place);
    } else if (seen && node.localName === "svg" && isIconSized(box)) {
      this.addPainted(self, "image", outer);
    } else {
      const merges = outer.insideControl || (pointer === outer.pointer && isFormatting(node));
      if (!merges) place.owner = undefined;
      if (display !== "inline" && place.owner) place.owner.text += " ";
      if (seen && self.scrollable) this.found.push(Object.assign(self, { role: "region" }));
      const hasText = this.visitChildren(self, place, visible);
      if (seen && !isRoot && !hasText && this.found.length === start) {
        const inviting = pointer && !outer.pointer && node.childElementCount === 0;
        const painted = paintedRole(node, style) ?? (inviting ? "box" : undefined);
        if (painted) this.addPainted(self, painted, outer);
      }
    }
    if (this.found.length - start > 1 && isItem(node)) this.addItem(node, start);
  }

  private addItem(node: Element, start: number): void {
    const item = { node, start, end: this.found.length };
    const members = this.found.slice(start);
    // A table's row is one item whatever its cells hold, unless the table only lays a page out.
    const isWhole = isTableRow(node) && !members.some(({ items }) => items.some(isRowItem));
    for (const member of members) member.items = isWhole ? [item] : [...member.items, item];
  }

  private visitFrame(frame: HTMLIFrameElement, self: Found, [x, y]: Point, clip: Clip): void {
    const [left, top] = frameCorner(frame);
    if (frame.contentDocument) this.visitDocument(frame.contentDocument, [x + left, y + top], clip);
    else this.found.push(Object.assign(self, { role: "frame" }));
  }

  private visitControl(self: Found, place: Place): void {
    const start = this.found.push(self);
    if (isField(self.node) && !isListBox(self.node)) return;
    if (is(self.node, "option")) {
      self.text = self.node.label;
      return;
    }
    this.visitChildren(self, { ...place, owner: self, insideControl: true, muted: false }, true);

    // A control that only wraps another, such as a tab round its link, is one thing to a person.
    const inner = this.found.length === start + 1 ? this.found[start] : undefined;
    if (!inner || self.text.trim() || isField(self.node)) return;
    inner.concealed ||= self.concealed;
    if (!isField(inner.node)) Object.assign(inner, { role: self.role, wrapper: self.node });
    this.found.splice(start - 1, 1);
  }

  /** Returns whether the element has text of its own. */
  private visitChildren(self: Found, place: Place, visible: boolean): boolean {
    const children = drawnChildren(self.node);
    const texts = visible ? children.filter(isText).filter(({ data }) => /\S/.test(data)) : [];
    const textBox = place.muted || texts.length === 0 ? undefined : reachableBox(texts, place);
    const starts = textBox && !place.owner;
    const inner = starts ? { ...place, owner: self } : place;
    const start = this.found.length;

    for (const child of children) {
      if (isElement(child)) this.visit(child, inner);
      if (!isText(child) || !inner.owner) continue;
      if (textBox || (visible && inner.insideControl)) inner.owner.text += child.data;
      else inner.owner.text += " ";
      if (starts && child === texts[0] && !self.role) {
        this.found.push(Object.assign(self, { role: textRole(self.node) }));
      }
    }
    // The box of a container says little of where its own few words are.
    if (starts && !self.scrollable && (this.found.length > start + 1 || isSliver(self.box))) {
      self.box = textBox;
      self.shown = intersection(textBox, place.clip.shown);
    }
    return texts.length > 0;
  }

  private addPainted(self: Found, role: string, { owner, insideControl }: Place): void {
    if (owner && insideControl) owner.icon ??= self.node;
    else this.found.push(Object.assign(self, { role }));
  }
}

/** What is transparent and takes no press is put away, as a closed menu is. */
function takesPointer({ node, style, shown }: Found): boolean {
  return style.pointerEvents !== "none" && (isSliver(shown) || spotOn(node, shown) !== undefined);
}

const isRowItem = ({ node }: Item): boolean => isTableRow(node);

/** A straight line in an SVG has no width but that of its stroke. */
function drawnBox(node: Element, style: CSSStyleDeclaration, origin: Point): Box {
  const box = boxOf(node.getBoundingClientRect(), origin);
  const [x1, y1, x2, y2] = box;
  if (isHtml(node) || (x1 === x2) === (y1 === y2)) return box;
  const half = Number.parseFloat(style.strokeWidth) / 2;
  return [x1 - half, y1 - half, x2 + half, y2 + half];
}

function reachableBox(texts: Text[], { origin, clip }: Place): Box | undefined {
  const boxes = texts
    .flatMap(textRects)
    .map((rect) => boxOf(rect, origin))
    .filter((box) => !isSliver(intersection(box, clip.reachable)));
  return boxes.length > 0 ? boxes.reduce(union) : undefined;
}

function canScroll(node: Element, { overflowX, overflowY }: CSSStyleDeclaration): boolean {
  return (
    (scrolls(overflowY) && node.scrollHeight > node.clientHeight + 1) ||
    (scrolls(overflowX) && node.scrollWidth > node.clientWidth + 1)
  );
}

function isIconSized([x1, y1, x2, y2]: Box): boolean {
  return x2 - x1 <= ICON_PIXELS && y2 - y1 <= ICON_PIXELS;
}
