import { boxOf, intersection, isSliver } from "./boxes.ts";

declare global {
  interface Window {
    jQuery?: { fx?: { off: boolean } };
  }
}

/** Text that shows for less than this is not meant to be read. */
const SHORTEST_PASSING_MS = 1_000;
/** A toast has come in by then. */
const ARRIVED_MS = 500;

let keepsPassingText = false;

/** For a page in real time: a toast that fades by itself stays for as long as a person sees it. */
export function letPassingTextRun(): void {
  keepsPassingText = true;
}

/** Jumps to the end of CSS animations and transitions. Endless ones stop at their start. */
export function finishAnimations(root: Document | ShadowRoot): void {
  if (window.jQuery?.fx) window.jQuery.fx.off = true;
  // The shortest first, so that a toast has come in when its leaving is looked at.
  for (const animation of root.getAnimations().sort((a, b) => endOf(a) - endOf(b))) {
    if (!Number.isFinite(endOf(animation)) || animation.playbackRate === 0) {
      animation.pause();
      animation.currentTime = 0;
    } else if (!(keepsPassingText && advanceToPassingText(animation))) {
      animation.finish();
    }
  }
}

function endOf({ effect }: Animation): number {
  return Number(effect?.getComputedTiming().endTime);
}

/** Whether it shows text that is gone at its end. If so, it is left where that shows. */
function advanceToPassingText(animation: Animation): boolean {
  const { effect } = animation;
  const target = effect instanceof KeyframeEffect ? effect.target : null;
  if (endOf(animation) < SHORTEST_PASSING_MS || !target?.textContent?.trim()) return false;
  const showsAt = (time: number): boolean => {
    animation.currentTime = time;
    const box = boxOf(target.getBoundingClientRect(), [0, 0]);
    return (
      target.checkVisibility({ visibilityProperty: true }) &&
      Number(getComputedStyle(target).opacity) > 0.05 &&
      !isSliver(intersection(box, [0, 0, innerWidth, innerHeight]))
    );
  };
  const now = Math.max(Number(animation.currentTime), ARRIVED_MS);
  // Not at the very end, where an animation that does not fill forwards has no effect.
  return !showsAt(endOf(animation) - 1) && showsAt(now);
}
