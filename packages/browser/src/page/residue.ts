import { contentsOf } from "./describe.ts";
import { is } from "./dom.ts";

function stateOf(element: Element): string {
  const attributes = [...element.attributes].map(({ name, value }) =>
    // Widgets number their ids from a counter that never goes back.
    /^(id|aria-)/.test(name) ? `${name}=${value.replace(/\d+/g, "")}` : `${name}=${value}`,
  );
  const checked = is(element, "input") && element.checked;
  return [element.localName, ...attributes, contentsOf(element), checked].join(" ");
}

/** Runs a page's own reset, and returns a hash of the elements that it did not replace. */
export function residueOf(reset: () => void): number {
  const before = [...document.querySelectorAll("body, body *")];
  reset();
  const kept = before.filter(({ isConnected }) => isConnected);
  const state = kept.map(stateOf).join("\n");
  let hash = 0;
  for (let index = 0; index < state.length; index++) {
    hash = Math.imul(hash ^ state.charCodeAt(index), 0x01000193);
  }
  return hash;
}
