import type { SiteReport } from "../driver/protocol.ts";
import { letPassingTextRun } from "./animations.ts";
import { openShadowRoots } from "./shadow-roots.ts";

const LONGEST_TITLE = 500;

/** Prepares a site's page. The function returned tells the driver how it stands. */
export function watchSitePage(): () => SiteReport {
  const loadedFrom = `${location.origin}${location.pathname}`;
  let downloads = 0;
  openShadowRoots();
  letPassingTextRun();
  // The browser announces a download only later, when the step may be over.
  navigation.addEventListener("navigate", (event) => {
    if (event.downloadRequest !== null) downloads++;
  });
  return () => {
    const askedForDownload = downloads > 0;
    downloads = 0;
    const passwords = [...document.querySelectorAll("input[type=password]")];
    const shown = passwords.filter((field) => field.checkVisibility());
    return {
      url: location.href,
      title: document.title.slice(0, LONGEST_TITLE),
      loadedFrom,
      isErrorPage: location.protocol === "chrome-error:" || isEmptyError(),
      asksForPassword: passwords.length > 0,
      showsSignIn: shown.length === 1 && !shown[0]?.matches("[autocomplete~=new-password]"),
      askedForDownload,
      isClosing: window.closed,
    };
  };
}

/** Chromium shows its own error page for such an answer, and its headless shell a blank one. */
function isEmptyError(): boolean {
  const [answer] = performance.getEntriesByType("navigation");
  if (!(answer instanceof PerformanceNavigationTiming)) return false;
  return (
    answer.responseStatus >= 400 && answer.decodedBodySize === 0 && !document.body?.textContent
  );
}

/** The function returned tells whether the page is loading, or has begun to leave since its last call. */
export function watchNavigation(): () => boolean {
  let isLeaving = false;
  navigation.addEventListener("navigate", ({ destination }) => {
    isLeaving ||= !destination.sameDocument;
  });
  return () => {
    const isChanging = isLeaving || document.readyState !== "complete";
    isLeaving = false;
    // The driver waits for the top document alone.
    return isChanging && window === top;
  };
}
