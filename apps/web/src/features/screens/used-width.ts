import type { Episode } from "@tandem/core/agents";
import { kindOf } from "@tandem/core/environments";
import { type Action, hasState, type Screen } from "@tandem/core/gui";
import { spotsOf } from "./action-marks.tsx";

/** Of its height. A page is no narrower than this, however little its elements take. */
const LEAST_WIDTH = 0.75;

/**
 * For `ScreenView`'s `cropWidth`: how far to the right these screens' elements and actions reach.
 * Undefined unless the viewport holds only the task, whose page may leave half of it blank.
 */
export function usedWidth(
  task: string,
  moments: readonly { screen: Screen; action?: Action }[],
): number | undefined {
  if (!kindOf(task).taskOnlyViewport) return undefined;
  const edges = moments.flatMap(({ screen: { height = 0, elements = [] }, action }) => [
    LEAST_WIDTH * height,
    ...elements.flatMap((element) =>
      hasState(element, "offscreen") ? [] : (element.box?.[2] ?? []),
    ),
    ...(action ? spotsOf(action).map(([x]) => x) : []),
  ]);
  return Math.max(0, ...edges) || undefined;
}

export const usedWidthOf = ({ task, steps, finalScreen }: Episode): number | undefined =>
  usedWidth(task, [...steps, { screen: finalScreen }]);
