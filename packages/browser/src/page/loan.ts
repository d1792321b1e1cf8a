// Runs first in each frame and worker of a borrowed page. It notes what our other scripts change
// there, so that the page can be given back as it was.

import type { Loaned } from "../driver/protocol.ts";

/** All that our scripts patch. A worker lacks some. */
const patched: object[] = [
  globalThis,
  AbortSignal,
  EventTarget.prototype,
  WebSocket.prototype,
  globalThis.Element?.prototype,
  globalThis.History?.prototype,
  globalThis.XMLHttpRequest?.prototype,
].filter(Boolean);

class PageLoan implements Loaned {
  private readonly undoing: (() => void)[] = [];
  private readonly ended = new AbortController();
  private readonly standIns = new Map<unknown, unknown>();

  install(scripts: () => void): void {
    const before = patched.map((holder) => Object.getOwnPropertyDescriptors(holder));
    const sheets = [...(globalThis.document?.adoptedStyleSheets ?? [])];
    this.withPassingListeners(scripts);
    for (const [index, holder] of patched.entries()) this.notePatches(holder, before[index] ?? {});
    for (const sheet of globalThis.document?.adoptedStyleSheets ?? []) {
      if (sheets.includes(sheet)) continue;
      this.onEnd(() => {
        document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet);
      });
    }
  }

  onEnd(undo: () => void): void {
    this.undoing.push(undo);
  }

  end(): void {
    this.ended.abort();
    for (const undo of this.undoing.splice(0)) undo();
    for (const name of ["__tandemLoan", "__tandemTell"]) Reflect.deleteProperty(globalThis, name);
  }

  /** The listeners that `work` adds are removed at the end. */
  private withPassingListeners(work: () => void): void {
    const { addEventListener } = EventTarget.prototype;
    let signal: AbortSignal | undefined = this.ended.signal;
    EventTarget.prototype.addEventListener = function (name, listener, given) {
      const options = typeof given === "object" ? given : { capture: given };
      addEventListener.call(this, name, listener, signal ? { ...options, signal } : given);
    };
    work();
    signal = undefined;
  }

  private notePatches(holder: object, before: PropertyDescriptorMap): void {
    const after: PropertyDescriptorMap = Object.getOwnPropertyDescriptors(holder);
    for (const name of new Set([...Object.keys(before), ...Object.keys(after)])) {
      const [old, ours] = [before, after].map((all) =>
        Object.hasOwn(all, name) ? all[name] : undefined,
      );
      if (Object.is(old?.value, ours?.value)) continue;
      // A worker inherits its timers.
      const original = () => old?.value ?? Reflect.get(Object.getPrototypeOf(holder), name);
      const value =
        typeof ours?.value === "function" ? this.standIn(ours.value, original) : ours?.value;
      if (ours) Object.defineProperty(holder, name, { value });
      this.onEnd(() => {
        // The page may have put a patch of its own on top.
        if (Object.getOwnPropertyDescriptor(holder, name)?.value !== value) return;
        if (old) Object.defineProperty(holder, name, old);
        else Reflect.deleteProperty(holder, name);
      });
    }
  }

  /** A page may keep a function that it has met. From the end on, that is the original again. */
  private standIn(patch: () => unknown, original: () => () => unknown): unknown {
    const current = (): (() => unknown) => (this.ended.signal.aborted ? original() : patch);
    const standIn =
      this.standIns.get(patch) ??
      new Proxy(patch, {
        apply: (_, self, given) => Reflect.apply(current(), self, given),
        construct: (_, given, subclass) => Reflect.construct(current(), given, subclass),
      });
    this.standIns.set(patch, standIn);
    return standIn;
  }
}

globalThis.__tandemLoan = new PageLoan();
