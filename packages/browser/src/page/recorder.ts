import type { Gesture } from "../driver/protocol.ts";
import { focusedElement } from "./dom.ts";
import { Gestures } from "./gestures.ts";
import { RealClock } from "./real-clock.ts";
import { Runtime } from "./runtime.ts";
import { watchSitePage } from "./site-page.ts";
import { visibleText } from "./visible-text.ts";

declare global {
  interface Window {
    /** These two come from the recorder's process. */
    __tandemGesture?: (json: string) => void;
    __tandemInstruction?: string;
    __tandemGestures?: Gestures;
  }
}

const BANNER = "tandem-banner";

function showInstruction(instruction: string): void {
  const host = document.createElement(BANNER);
  const text = document.createElement("div");
  text.textContent = instruction;
  text.style.cssText = `position: fixed; inset: auto 0 0; z-index: 2147483647; pointer-events: none;
    padding: 8px 16px; font: 15px/1.4 system-ui; color: white; background: rgb(30 27 75 / 90%)`;
  // Closed, and outside the body, so that no checker takes the instruction for the page's text.
  host.attachShadow({ mode: "closed" }).append(text);
  document.documentElement.append(host);
}

// Unlike an agent, a person needs the browser's menus and pickers.
const report = watchSitePage();
const runtime = new Runtime({
  clock: new RealClock(),
  tellsPasswords: true,
  ignored: BANNER,
  report,
  visibleText,
});
runtime.install();

const { loadedFrom } = report();

function send(gesture: Gesture): void {
  const isSecret = focusedElement()?.matches("input[type=password]");
  const page = { loadedFrom, title: document.title };
  window.__tandemGesture?.(
    JSON.stringify({ ...gesture, page, isSecret, isFramed: window !== top }),
  );
}

/** The outermost window of this origin round a frame, whose screen has the frame's elements. */
function rootOf(frame: Window): Window {
  return frame.frameElement ? rootOf(frame.parent) : frame;
}

if (!window.frameElement) window.__tandemGestures = new Gestures(runtime, send);
const gestures = rootOf(window).__tandemGestures;
gestures?.listenTo(window);

if (window === top) {
  navigation.addEventListener("navigate", ({ navigationType, userInitiated }) => {
    if (navigationType === "traverse" && userInitiated) gestures?.record({ type: "back" });
  });
  // What the fields hold at first, and the screen on which an address may be entered.
  addEventListener("load", () => gestures?.glance());
  const close = window.close.bind(window);
  window.close = () => {
    send({ actions: [], replaces: 0, closes: true });
    close();
  };
  addEventListener("DOMContentLoaded", () => {
    if (window.__tandemInstruction) showInstruction(window.__tandemInstruction);
  });
}
