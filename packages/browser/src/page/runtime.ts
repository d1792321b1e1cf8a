import type { Point, Element as ScreenElement } from "@tandem/core/gui";
import type { PageReading } from "../driver/protocol.ts";
import { finishAnimations } from "./animations.ts";
import { frameCorner, originOf } from "./boxes.ts";
import { nextTask, type PageClock } from "./clock.ts";
import { focusedElement, is } from "./dom.ts";
import { keepListsShut } from "./native-list.ts";
import { Reader } from "./reader.ts";
import { Targets } from "./targets.ts";
import type { VisibleText } from "./visible-text.ts";

declare global {
  interface Window {
    __tandem?: Runtime;
  }
}

export interface RuntimeOptions {
  clock: PageClock;
  /**
   * Every character is a key press, a scroll goes by its region's size, and any press opens a list.
   * Without it, actions take the quicker ways that are enough for MiniWoB++.
   */
  actsAsPerson?: boolean;
  /** Gives a filled password field the role `password`, so that its contents can be held back. */
  tellsPasswords?: boolean;
  /** A selector for parts of the page that are not to be reported. */
  ignored?: string;
  /** What a suite's checker needs to know, fetched with each screen. */
  report?: () => unknown;
  visibleText?: () => VisibleText;
  /** Whether a reading would be thrown away. It is asked at the first try of each screen. */
  isEarly?: () => boolean;
}

/** What a quick typist leaves between two keys, and after one that has filled a code's box. */
const KEY_GAP_MS = 60;
const FULL_FIELD_GAP_MS = 300;

const realFrame = requestAnimationFrame.bind(window);

/** The driver's half inside a page. Each frame gets one, before any script of its own runs. */
export class Runtime {
  targets: Targets;
  private reader: Reader;
  private wasEarly = false;
  /** Resolves when this frame's document is left, and what it has promised will never come. */
  private readonly left = new Promise((resolve) => addEventListener("pagehide", resolve));

  constructor(private readonly options: RuntimeOptions) {
    this.reader = new Reader(options.ignored);
    this.targets = new Targets(this.reader, options.actsAsPerson);
  }

  install(): void {
    this.options.clock.install();
    Object.defineProperty(window, "__tandem", {
      value: this,
      configurable: "__tandemLoan" in window,
    });
  }

  /** Starts the ids from 1 again, for a new episode in the same document. */
  forgetElements(): void {
    this.reader = new Reader(this.options.ignored);
    this.targets = new Targets(this.reader, this.options.actsAsPerson);
  }

  /** With no time to pass, this is another try at the same screen. */
  async observe(milliseconds: number, withText = false): Promise<PageReading> {
    await this.settle(milliseconds);
    const replaces = milliseconds === 0 && !this.wasEarly;
    this.wasEarly = milliseconds > 0 && this.options.isEarly?.() === true;
    if (this.wasEarly) return { elements: [], visible: { text: "", frames: [] }, isEarly: true };
    const elements = this.read(replaces);
    const { text = "", frames = [] } = (withText && this.options.visibleText?.()) || {};
    const visible = { text, frames: frames.flatMap((frame) => this.idOf(frame) ?? []) };
    return { elements, report: this.options.report?.(), visible };
  }

  /** With `whole`, all of the time passes, even on a real clock and a page at rest. */
  async settle(milliseconds: number, whole = false): Promise<void> {
    const { clock } = this.options;
    await nextTask();
    keepListsShut(false);
    await (whole ? clock.pass(milliseconds) : clock.settle(milliseconds));
    finishAnimations(document);
    for (const frame of runtimesInFrames())
      await Promise.race([frame.settle(milliseconds), frame.left]);
  }

  /** Resolves once the page has dealt with the last key. */
  async keepUp(): Promise<void> {
    await nextTask();
    const field = focusedElement();
    const isFull = field && is(field, "input") && field.value.length === field.maxLength;
    await this.options.clock.keepUp(isFull ? FULL_FIELD_GAP_MS : KEY_GAP_MS);
    for (const frame of runtimesInFrames()) await Promise.race([frame.keepUp(), frame.left]);
  }

  /** This frame's document, and those of its origin inside it. */
  documents(): Document[] {
    return [document, ...runtimesInFrames().flatMap((frame) => frame.documents())];
  }

  /** Resolves once the browser has drawn: the wheel scrolls on another thread until then. */
  drawn(): Promise<void> {
    return new Promise((resolve) => realFrame(() => realFrame(() => resolve())));
  }

  /** The screen as it is at this moment. */
  read(replaces = false): ScreenElement[] {
    const elements = this.reader.read(replaces);
    if (!this.options.tellsPasswords) return elements;
    return elements.map((element) =>
      element.value && this.node(element.id ?? "")?.matches("input[type=password]")
        ? { ...element, role: "password" }
        : element,
    );
  }

  /** On the last screen. */
  idOf(node: Element): string | undefined {
    return this.reader.idOf(node);
  }

  node(id: string): Element | undefined {
    return this.reader.nodeOf(id);
  }

  /** Where the document of the frame with this id starts. */
  frameOrigin(id: string): Point | undefined {
    const frame = this.node(id);
    if (!frame) return undefined;
    const [x, y] = originOf(frame.ownerDocument);
    const [left, top] = frameCorner(frame);
    return [x + left, y + top];
  }
}

function runtimesInFrames(): Runtime[] {
  const frames = Array.from({ length: window.length }, (_, index) => window[index]);
  // The prototype of a window of another origin reads as null, where anything else would throw.
  return frames.flatMap((frame) => (frame && Object.getPrototypeOf(frame) && frame.__tandem) || []);
}
