import type { Action, Element as ScreenElement } from "@tandem/core/gui";
import type { Gesture } from "../driver/protocol.ts";
import { optionText } from "./describe.ts";
import { closest, is, isElement } from "./dom.ts";
import { controlRole, isField, isToggle, takesText } from "./roles.ts";
import type { Runtime } from "./runtime.ts";

/** The keys of a field that may mean something to the page besides editing. */
const fieldKeys = new Set(["Enter", "Escape", "ArrowUp", "ArrowDown"]);

const holdsValue = (node: Element): boolean =>
  is(node, "select") || (isField(node) && takesText(node));

function targetOf(event: Event): Element | undefined {
  // A frame's nodes are of other classes, so this cannot ask for `instanceof Node`.
  const [first] = event.composedPath().filter((each): each is Node => "nodeType" in each);
  if (!first || !isElement(first)) return undefined;
  const owner = closest(first, (node) => isField(node) || is(node, "label"));
  return (owner && is(owner, "label") ? owner.control : owner) ?? first;
}

/** Turns what a person does into actions, each with the screen as it was before the page heard of it. */
export class Gestures {
  /** What the last action was aimed at, until something else is done. */
  private last?: { node: Element; element?: string };
  /** A field that is about to change, and the screen before that. */
  private ready?: { node: Element; elements: ScreenElement[] };

  constructor(
    private readonly runtime: Runtime,
    private readonly send: (gesture: Gesture) => void,
  ) {}

  /** Also called for each frame of the page's origin. */
  listenTo(frame: Window): void {
    const on = <Name extends keyof WindowEventMap>(
      name: Name,
      handle: (node: Element, event: WindowEventMap[Name]) => void,
    ): void =>
      frame.addEventListener(
        name,
        (event) => {
          const node = targetOf(event);
          if (event.isTrusted && node) handle(node, event);
        },
        true,
      );
    on("pointerdown", (node, { button }) =>
      this.press(node, button === 2 ? "right_click" : "click"),
    );
    on("dblclick", (node) => {
      if (holdsValue(node) || !this.last) return;
      this.send({ action: { type: "double_click", element: this.last.element }, replaces: 2 });
    });
    on("keydown", (node, event) => this.key(node, event));
    on("beforeinput", (node) => this.prepare(node));
    on("input", (node) => this.enter(node));
  }

  record(action: Action): void {
    this.last = undefined;
    this.send({ action, elements: this.runtime.read(), replaces: 0 });
  }

  private press(target: Element, type: "click" | "right_click"): void {
    if (this.last?.node === target && holdsValue(target)) return;
    const elements = this.runtime.read();
    const node = closest(target, (each) => this.runtime.idOf(each) !== undefined);
    // The page's background, or its scroll bar.
    if (!node || is(node, "body") || is(node, "html")) return;
    this.last = { node, element: this.runtime.idOf(node) };
    this.ready = undefined;
    this.send({ action: { type, element: this.last.element }, elements, replaces: 0 });
  }

  private key(node: Element, { key }: KeyboardEvent): void {
    if (is(node, "select") || isToggle(node)) {
      if (key === " " && isToggle(node)) this.press(node, "click");
      else this.prepare(node);
    } else if (holdsValue(node)) {
      const isLine = is(node, "input") && !/^(date|time|month|week|number|range)/.test(node.type);
      const submits = key === "Enter" && is(node, "input");
      if (submits || (isLine ? fieldKeys.has(key) : key === "Escape"))
        this.record({ type: "key", keys: key });
      else this.prepare(node);
    } else if ((key === "Enter" || key === " ") && controlRole(node)) {
      this.press(node, "click");
    } else if (fieldKeys.has(key) && (key === "Escape" || controlRole(node))) {
      this.record({ type: "key", keys: key });
    }
  }

  private prepare(node: Element): void {
    if (this.last?.node !== node) this.ready = { node, elements: this.runtime.read() };
  }

  /** A field's click and all of its keys are one action, with what the field holds in the end. */
  private enter(node: Element): void {
    const continues = this.last?.node === node;
    if (continues && isToggle(node)) return;
    const prepared = this.ready?.node === node ? this.ready.elements : undefined;
    const elements = continues ? undefined : (prepared ?? this.runtime.read());
    const element = continues ? this.last?.element : this.runtime.idOf(node);
    if (element === undefined) return;
    this.last = { node, element };
    this.ready = undefined;
    this.send({ action: entryOf(node, element), elements, replaces: continues ? 1 : 0 });
  }
}

function entryOf(node: Element, element: string): Action {
  if (isToggle(node)) return { type: "click", element };
  if (is(node, "select")) {
    const [chosen] = node.selectedOptions;
    return { type: "select", element, text: chosen ? optionText(chosen) : "" };
  }
  const text = is(node, "input") || is(node, "textarea") ? node.value : node.textContent;
  return { type: "type", element, text: text ?? "" };
}
