import type { SiteReport } from "../driver/protocol.ts";
import { letPassingTextRun } from "./animations.ts";
import { is, isElement } from "./dom.ts";

const LONGEST_TITLE = 500;

/** Links and forms that would open a window use this one, since an agent has no other. */
function keepToOneWindow(): void {
  const opensWindow = (target: string): boolean =>
    target !== "" &&
    !/^_(self|top|parent)$/i.test(target) &&
    !document.querySelector(`:is(iframe, frame)[name="${CSS.escape(target)}"]`);
  const retarget = (nodes: EventTarget[]): void => {
    for (const node of nodes) {
      if (!(node instanceof Node && isElement(node) && (is(node, "a") || is(node, "form"))))
        continue;
      const target = node.getAttribute("target") ?? document.querySelector("base")?.target ?? "";
      if (opensWindow(target)) node.setAttribute("target", "_top");
    }
  };
  for (const name of ["click", "submit"])
    addEventListener(name, (event) => retarget(event.composedPath()), true);
  // A script's own submit fires no event.
  const { submit } = HTMLFormElement.prototype;
  HTMLFormElement.prototype.submit = function () {
    retarget([this]);
    submit.call(this);
  };
  const open = window.open.bind(window);
  window.open = (url, target = "_blank", features) =>
    url && opensWindow(target || "_blank") ? open(url, "_top") : open(url, target, features);
}

/** Prepares a site's page. The function returned tells the driver how it stands. */
export function watchSitePage(): () => SiteReport {
  const loadedFrom = `${location.origin}${location.pathname}`;
  let download = false;
  keepToOneWindow();
  letPassingTextRun();
  // The browser announces a download only later, when the step may be over.
  navigation.addEventListener("navigate", (event) => {
    download ||= event.downloadRequest !== null;
  });
  return () => ({
    url: location.href,
    title: document.title.slice(0, LONGEST_TITLE),
    loadedFrom,
    asksForPassword: document.querySelector("input[type=password]") !== null,
    download,
  });
}
