import {
  addStyle,
  focusedElement,
  isHtml,
  keepCalm,
  Runtime,
  residueOf,
  VirtualClock,
} from "@tandem/browser/page";

/** What the script that all MiniWoB++ pages share defines. */
declare const core: {
  EPISODE_MAX_TIME: number;
  startEpisodeReal(): void;
  canvasDrawClick(event: Event): void;
  getUtterance(): string | { utterance: string };
};
declare const WOB_DONE_GLOBAL: boolean;
declare const WOB_RAW_REWARD_GLOBAL: number;

declare global {
  interface Math {
    seedrandom(seed: number): void;
  }
}

/** Some tasks show today's date, so it must be the same in every run. */
const START_TIME = Date.UTC(2017, 0, 1, 12);
const NEVER_MS = 1e9;

const clock = new VirtualClock(START_TIME);
const runtime = new Runtime({
  clock,
  ignored: "#query",
  report: () => {
    if (!rewindClock) return undefined;
    const said = core.getUtterance();
    return {
      instruction: typeof said === "string" ? said : said.utterance,
      residue,
      // A page that divides by zero pays NaN.
      reward: WOB_DONE_GLOBAL ? WOB_RAW_REWARD_GLOBAL || 0 : undefined,
    };
  },
});
let residue = 0;
let rewindClock: (() => void) | undefined;

/** Held, so that the browser keeps them. */
const pictures: HTMLImageElement[] = [];

/** An icon whose picture is fetched at the first hover has no size until then, and misses the press. */
function preloadPictures(): void {
  const css = [...document.querySelectorAll("style")].map(({ textContent }) => textContent).join();
  for (const [, src] of css.matchAll(/url\(["']?([^"')]+)/g)) {
    pictures.push(Object.assign(new Image(), { src }));
  }
}

function prepare(): () => void {
  preloadPictures();
  core.EPISODE_MAX_TIME = NEVER_MS;
  // These only keep up the score panel, which is hidden.
  for (const name of ["canvasClear", "countdownTimer", "clearTimer", "updateDisplay"]) {
    Object.assign(core, { [name]: () => undefined });
  }
  document.body.removeEventListener("click", core.canvasDrawClick);
  return clock.checkpoint();
}

/** Undoes what any episode leaves behind in the browser, whatever the page. */
function tidyUp(): void {
  const focused = focusedElement();
  if (focused && isHtml(focused)) focused.blur();
  for (const element of document.querySelectorAll("html, body, body *")) {
    if (element.scrollTop || element.scrollLeft) element.scrollTo(0, 0);
  }
}

function startEpisode(seed: number): void {
  rewindClock ??= prepare();
  tidyUp();
  rewindClock();
  runtime.forgetElements();
  Math.seedrandom(seed);
  residue = residueOf(() => core.startEpisodeReal());
}

runtime.install();
keepCalm();
addStyle("#reward-display, #click-canvas, #sync-task-cover { display: none !important }");
// Pages log each reward, and every message would cross to our process.
console.log = () => undefined;
// A link or a form that left the page would end the episode without a reward.
navigation.addEventListener("navigate", (event) => {
  if (!event.destination.sameDocument) event.preventDefault();
});
Object.assign(window, { __tandemStart: startEpisode });
