const events = [
  "pointerdown",
  "pointerup",
  "mousedown",
  "mouseup",
  "click",
  "dblclick",
  "keydown",
  "drop",
];

/** Keeps presses, keys and drops from some controls. It must be made before the page adds listeners. */
export class Shield {
  nodes: readonly EventTarget[] = [];

  constructor() {
    const stop = (event: Event): void => {
      if (this.nodes.length === 0 || (event instanceof KeyboardEvent && event.key === "Tab"))
        return;
      if (!event.composedPath().some((node) => this.nodes.includes(node))) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    for (const name of events) addEventListener(name, stop, true);
  }
}
