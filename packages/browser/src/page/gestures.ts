import type { Action, Point, Element as ScreenElement } from "@tandem/core/gui";
import type { ActionTarget, Gesture } from "../driver/protocol.ts";
import { originOf } from "./boxes.ts";
import { labelsOf } from "./describe.ts";
import { closest, drawnParent, is, isElement } from "./dom.ts";
import { Entries, holdsValue, isFileInput } from "./entries.ts";
import { keysOf, meaningOf } from "./keystrokes.ts";
import { watchPageEvents } from "./page-events.ts";
import { controlRole, isField, isToggle } from "./roles.ts";
import type { Runtime } from "./runtime.ts";
import { Scroll } from "./scroll-gesture.ts";

/** A press that moves fewer pixels than this is a click. */
const SHORTEST_DRAG = 12;
const LONG_PRESS_MS = 800;
/** So many of the elements that the pointer crossed are told with an action. */
const MOST_HOVERED = 12;
/** What a press on these does depends on where it lands. */
const SURFACES = "canvas, img[usemap], img[ismap]";

function nodeOf(event: Event): Element | undefined {
  // A frame's nodes are of other classes, so this cannot ask for `instanceof Node`.
  const [first] = event.composedPath().filter((each): each is Node => "nodeType" in each);
  return first && isElement(first) ? first : undefined;
}

/** The field that a node is, is part of, or labels. Else the node itself. */
function ownerOf(node: Element): Element {
  const owner = closest(node, (each) => isField(each) || is(each, "label"));
  return (owner && is(owner, "label") ? owner.control : owner) ?? node;
}

function pointOf({ clientX, clientY }: MouseEvent, { ownerDocument }: Element): Point {
  const [x, y] = originOf(ownerDocument);
  return [Math.round(x + clientX), Math.round(y + clientY)];
}

/** Turns what a person does into actions, each with the screen as it was before the page heard of it. */
export class Gestures {
  /** What the last action was aimed at, until something else is done. */
  private last?: { node: Element; target: ActionTarget; isPress?: boolean };
  /** A field that is about to change, and the screen before that. */
  private ready?: { node: Element; elements: ScreenElement[] };
  /** A field that has had a key, and no `input` event since. */
  private keyed?: Element;
  /** The left button is down. `isTold` says that a click has been sent for it. */
  private down?: {
    node: Element;
    point: Point;
    time: number;
    elements: ScreenElement[];
    isTold: boolean;
  };
  private scroll?: Scroll;
  /** What the pointer has crossed since the last action, the latest last. */
  private readonly hovered = new Set<Element>();
  /** How many of the last actions are Tab keys. */
  private tabs = 0;
  /** The file input that the last press opened. */
  private opened?: Element;
  private readonly entries = new Entries();

  constructor(
    private readonly runtime: Runtime,
    private readonly send: (gesture: Gesture) => void,
  ) {}

  /** Also called for each frame of the page's origin. */
  listenTo(frame: Window & typeof globalThis): void {
    const isPagesOwn = watchPageEvents(frame, (input) => this.openChooser(input));
    const on = <Name extends keyof WindowEventMap>(
      name: Name,
      handle: (node: Element, event: WindowEventMap[Name]) => void,
    ): void =>
      frame.addEventListener(
        name,
        (event) => {
          const node = nodeOf(event);
          if (node && !isPagesOwn(event)) handle(node, event);
        },
        // The wheel would otherwise scroll before this hears of it.
        { capture: true, passive: false },
      );
    on("pointerover", (node) => {
      this.hovered.delete(node);
      this.hovered.add(node);
    });
    on("pointerdown", (node, event) => this.pointerDown(node, event));
    on("pointerup", (node, event) => this.pointerUp(node, event));
    on("drop", (node, event) => this.pointerUp(node, event));
    on("dblclick", (node) => {
      if (holdsValue(ownerOf(node)) || !this.last) return;
      this.send({ actions: [{ type: "double_click", ...this.last.target }], replaces: 2 });
    });
    on("wheel", (node, event) => this.beginScroll(node, pointOf(event, node)));
    on("keydown", (node, event) => this.key(ownerOf(node), event));
    // A mask cancels each key, and writes its field itself.
    on("keyup", () => {
      if (this.keyed && this.entries.hasChanged(this.keyed)) this.enter(this.keyed);
    });
    on("beforeinput", (node) => this.prepare(ownerOf(node)));
    on("input", (node) => this.enter(ownerOf(node)));
    frame.addEventListener("scroll", () => this.followScroll(), true);
  }

  record(action: Action): void {
    this.last = undefined;
    this.tell([action], this.runtime.read());
  }

  /** Tells of the screen, and of what the pointer has crossed, without an action. */
  glance(): void {
    const elements = this.runtime.read();
    this.send({ actions: [], elements, replaces: 0, hovered: this.hoveredIds() });
  }

  /** Begins something new. */
  private tell(actions: Action[], elements: ScreenElement[], more?: Partial<Gesture>): void {
    this.followScroll();
    this.send({ actions, elements, replaces: 0, hovered: this.hoveredIds(), ...more });
    this.hovered.clear();
    this.scroll = undefined;
    this.ready = undefined;
    this.keyed = undefined;
    this.opened = undefined;
    this.tabs = 0;
  }

  private refuse(unrecordable: string): void {
    this.send({ actions: [], replaces: 0, unrecordable });
  }

  private hoveredIds(): string[] {
    const ids = [...this.hovered]
      .slice(-4 * MOST_HOVERED)
      .flatMap((node) => this.idAround(node) ?? []);
    return [...new Set(ids.reverse())].slice(0, MOST_HOVERED);
  }

  /** The id of the node, or of the nearest element round it that the last screen lists. */
  private idAround(node: Element): string | undefined {
    const listed = closest(node, (each) => this.runtime.idOf(each) !== undefined);
    return listed && !listed.matches("html, body") ? this.runtime.idOf(listed) : undefined;
  }

  private pointerDown(node: Element, event: PointerEvent): void {
    const point = pointOf(event, node);
    this.down = undefined;
    if (Scroll.isOnBar(node, event)) {
      this.beginScroll(node, point);
      return;
    }
    if (
      this.last?.node === ownerOf(node) &&
      holdsValue(this.last.node) &&
      !isFileInput(this.last.node)
    )
      return;
    const elements = this.runtime.read();
    const type = event.button === 2 ? "right_click" : "click";
    const isTold = this.press(node, type, elements, { point });
    const isChord = event.shiftKey || event.ctrlKey || event.metaKey;
    if (isTold && isChord && type === "click" && !holdsValue(ownerOf(node)))
      this.refuse("a key was held down during a click");
    if (event.button === 0) this.down = { node, point, time: performance.now(), elements, isTold };
  }

  /** Only now does a press turn out to have been a drag, or a long one. */
  private pointerUp(node: Element, event: MouseEvent): void {
    const { down, last } = this;
    this.down = undefined;
    if (!down || holdsValue(ownerOf(down.node))) return;
    const { point, elements, isTold } = down;
    const to = pointOf(event, node);
    const slips = node === down.node && node.matches(":is(a, button):not([draggable])");
    if (Math.hypot(to[0] - point[0], to[1] - point[1]) >= SHORTEST_DRAG && !slips) {
      const actions: Action[] = [{ type: "drag", point, to }];
      this.last = undefined;
      if (isTold) this.send({ actions, replaces: 1 });
      else this.tell(actions, elements);
    } else if (isTold && performance.now() - down.time >= LONG_PRESS_MS) {
      this.send({ actions: [{ type: "long_press", ...last?.target }], replaces: 1 });
    }
  }

  /** False for a press on the page's background, which is no action. */
  private press(
    pressed: Element,
    type: "click" | "right_click",
    elements: ScreenElement[],
    { point, replaces = 0 }: { point?: Point; replaces?: number },
  ): boolean {
    const node = ownerOf(pressed);
    const element = this.runtime.idOf(node) ?? this.idAround(pressed);
    if (element === undefined) return false;
    const target = point && node.matches(SURFACES) ? { point } : { element };
    this.tell([{ type, ...target }], elements, { replaces });
    this.last = { node, target, isPress: true };
    this.entries.note(node);
    return true;
  }

  private key(node: Element, event: KeyboardEvent): void {
    const meaning = meaningOf(event, node);
    const { tabs } = this;
    if (meaning === "edit") this.prepare(node);
    this.keyed = meaning === "edit" ? node : undefined;
    // An agent aims at an element, and needs no Tab to get there.
    if (meaning === "press") this.press(node, "click", this.runtime.read(), { replaces: tabs });
    if (meaning === "scroll") this.beginScroll(node);
    if (meaning === "key") this.record({ type: "key", keys: keysOf(event) });
    if (meaning === "key" && event.key === "Tab") this.tabs = tabs + 1;
  }

  private beginScroll(node: Element, point?: Point): void {
    if (this.scroll?.goesOn(node)) return;
    this.last = undefined;
    this.tell([], this.runtime.read());
    this.scroll = new Scroll(node, point);
  }

  private followScroll(): void {
    const update = this.scroll?.update();
    if (update) this.send(update);
  }

  private prepare(node: Element): void {
    this.entries.note(node);
    if (this.last?.node !== node) this.ready = { node, elements: this.runtime.read() };
  }

  private openChooser(input: HTMLInputElement): void {
    this.opened = input;
    // No event of an input outside the document reaches its window.
    if (!input.isConnected)
      input.addEventListener("input", () => this.enter(input), { once: true });
  }

  /** A field's click and all of its keys are one action, with what the field holds in the end. */
  private enter(node: Element): void {
    const { last } = this;
    this.keyed = undefined;
    const files =
      is(node, "input") && node.files ? [...node.files].map(({ name }) => name) : undefined;
    if (last && (last.node === node || this.opened === node)) {
      if (isToggle(node)) return;
      const adds = is(node, "select") && node.multiple && !last.isPress;
      const actions = this.entries.actionsFor(node, last.target.element);
      last.isPress = false;
      this.send({ actions, replaces: adds ? 0 : 1, files });
      return;
    }
    const prepared = this.ready?.node === node ? this.ready.elements : undefined;
    const elements = prepared ?? this.runtime.read();
    const element = this.runtime.idOf(node) ?? this.standInFor(node);
    if (element === undefined) {
      this.refuse("a field that the page hides was set directly, and not through what it shows");
      return;
    }
    // A script sets a value before any event, and the screen must not give that away.
    const before = prepared ?? this.entries.asBefore(node, element, elements);
    this.tell(this.entries.actionsFor(node, element), before, { replaces: this.tabs, files });
    this.last = { node, target: { element } };
  }

  /** What an agent would use in place of a hidden field: its label, or the nearest control that is drawn. */
  private standInFor(field: Element): string | undefined {
    const idsIn = (box: Element): string[] =>
      [box, ...box.querySelectorAll("*")].flatMap((each) => this.runtime.idOf(each) ?? []);
    const [label] = labelsOf(field).flatMap(idsIn);
    if (!isFileInput(field)) return isToggle(field) ? label : undefined;
    const box = closest(drawnParent(field), (each) => idsIn(each).length > 0);
    const near = box ? idsIn(box) : [];
    const isControl = (id: string): boolean =>
      controlRole(this.runtime.node(id) ?? field) === "button";
    return label ?? near.find(isControl) ?? near[0];
  }
}
