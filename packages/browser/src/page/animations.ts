import { boxOf, intersection, isSliver } from "./boxes.ts";
import { parseColour } from "./looks.ts";

interface JQuery {
  fx?: { off: boolean };
  speed?: (...given: unknown[]) => { duration: number };
}

declare global {
  interface Window {
    jQuery?: JQuery;
  }
}

/** What lasts less than this is a movement, and not a time to read something in. */
const SHORTEST_PASSING_MS = 1_000;
/** A toast has come in by then. */
const ARRIVED_MS = 500;

let keepsPassingText = false;
const shortened = new WeakSet<JQuery>();

/** For a page in real time: a toast that goes by itself stays for as long as a person sees it. */
export function letPassingTextRun(): void {
  keepsPassingText = true;
}

/** Jumps to the end of CSS animations and transitions. Endless ones stop at their start. */
export function finishAnimations(root: Document | ShadowRoot): void {
  if (window.jQuery) shortenEffects(window.jQuery);
  // The shortest first, so that a toast has come in when its leaving is looked at.
  for (const animation of root.getAnimations().sort((a, b) => endOf(a) - endOf(b))) {
    if (!Number.isFinite(endOf(animation)) || animation.playbackRate === 0) {
      if (animation.playState === "running")
        globalThis.__tandemLoan?.onEnd(() => resume(animation));
      animation.pause();
      animation.currentTime = 0;
    } else if (!(keepsPassingText && mayTimeText(animation))) {
      animation.finish();
    }
  }
}

/** The page may have cancelled it meanwhile. */
function resume(animation: Animation): void {
  if (animation.playState === "paused") animation.play();
}

function shortenEffects(jQuery: JQuery): void {
  const { fx, speed } = jQuery;
  if (fx && !keepsPassingText) fx.off = true;
  if (!speed || !keepsPassingText || shortened.has(jQuery)) return;
  shortened.add(jQuery);
  globalThis.__tandemLoan?.onEnd(() => Object.assign(jQuery, { speed }));
  jQuery.speed = (...given) => {
    const options = speed(...given);
    if (options.duration < SHORTEST_PASSING_MS) options.duration = 0;
    return options;
  };
}

function endOf({ effect }: Animation): number {
  return Number(effect?.getComputedTiming().endTime);
}

/** Whether its end may take text away. If it has text of its own, it is left past its coming in. */
function mayTimeText(animation: Animation): boolean {
  const { effect } = animation;
  const { target, pseudoElement } = effect instanceof KeyframeEffect ? effect : {};
  if (endOf(animation) < SHORTEST_PASSING_MS || !target) return false;
  // A toast often closes when its progress bar has run out.
  if (pseudoElement || !(target.textContent?.trim() || target.querySelector("slot"))) return true;
  const showsAt = (time: number): boolean => {
    animation.currentTime = time;
    const box = boxOf(target.getBoundingClientRect(), [0, 0]);
    const { opacity, color } = getComputedStyle(target);
    return (
      target.checkVisibility({ visibilityProperty: true }) &&
      Number(opacity) * (parseColour(color)?.alpha ?? 1) > 0.05 &&
      !isSliver(intersection(box, [0, 0, innerWidth, innerHeight]))
    );
  };
  const now = Math.max(Number(animation.currentTime), ARRIVED_MS);
  // Not at the very end, where an animation that does not fill forwards has no effect.
  const staysShown = showsAt(endOf(animation) - 1);
  const isShown = showsAt(now);
  return !staysShown || (isShown && !(animation instanceof CSSTransition));
}
