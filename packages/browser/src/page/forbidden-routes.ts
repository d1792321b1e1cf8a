import { urlHasPhrase } from "@tandem/core/environments";
import { targetOf } from "./calm.ts";
import { closest, is } from "./dom.ts";

/** Keeps a single-page app from forbidden URLs, which it shows without a request for them. */
export function forbidRoutes(phrases: readonly string[], onStopped: () => void): void {
  const refuses = (address: string | URL): boolean => {
    const url = URL.parse(address, document.baseURI);
    const isForbidden = !!url?.protocol.startsWith("http") && urlHasPhrase(`${url}`, phrases);
    if (isForbidden) onStopped();
    return isForbidden;
  };

  // A router may draw the next view before it changes the address.
  const stopLink = (event: Event): void => {
    const link = closest(targetOf(event) ?? null, (each) => is(each, "a"));
    const address = link?.getAttribute("href");
    if (!address || !refuses(address)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("click", stopLink, true);

  // Only an error keeps the caller from going on to draw it.
  for (const name of ["pushState", "replaceState"] as const) {
    const change = History.prototype[name];
    History.prototype[name] = function (state, unused, address) {
      if (address && refuses(address))
        throw new DOMException("That address is forbidden", "SecurityError");
      change.call(this, state, unused, address);
    };
  }

  navigation.addEventListener("navigate", (event) => {
    if (event.hashChange && refuses(event.destination.url)) event.preventDefault();
  });
}
