import { z } from "zod";
import type { Decision } from "../../agents/index.ts";
import { sum } from "../../common/index.ts";
import {
  area,
  type Box,
  contains,
  hasState,
  intersect,
  isTargeted,
  type Screen,
} from "../../gui/index.ts";
import { OUTSIDE_IMAGE } from "../dialects/read.ts";

/** Fewer points than this say too little. */
const LEAST_AIMS = 10;
/** A model that hits this share is of use, however large the targets are. */
const USEFUL = 0.5;

/** How often a model's points hit, and how often points thrown at random would have. */
export const hitCountsSchema = z.object({
  points: z.number(),
  hits: z.number(),
  chance: z.number(),
});
export type HitCounts = z.infer<typeof hitCountsSchema>;

export function addHitCounts(aims: readonly (HitCounts | undefined)[]): HitCounts {
  const total = (key: keyof HitCounts): number => sum(aims.map((aim) => aim?.[key] ?? 0));
  return { points: total("points"), hits: total("hits"), chance: total("chance") };
}

/** Nothing unless the model wrote coordinates. Without `targets`, any control counts as a hit. */
export function hitCountsOf(
  { action, output, grounding, unparsable }: Decision,
  { width = 0, height = 0, tile, elements = [] }: Screen,
  targets: readonly Box[] = elements.flatMap((element) =>
    element.box && (hasState(element, "clickable") || hasState(element, "editable"))
      ? [element.box]
      : [],
  ),
): HitCounts | undefined {
  const view: Box = tile ?? [0, 0, width, height];
  const visible = targets.map((box) => intersect(box, view)).filter((box) => box !== undefined);
  if (visible.length === 0 || (grounding ? grounding.output : output) === undefined)
    return undefined;
  const chance = Math.min(1, sum(visible.map(area)) / area(view));
  if (unparsable?.endsWith(OUTSIDE_IMAGE)) return { points: 1, hits: 0, chance };
  if (!action || !isTargeted(action) || "element" in action) return undefined;
  const point = "point" in action && action.point;
  return { points: 1, hits: Number(point && visible.some((box) => contains(box, point))), chance };
}

/** A warning, if the hits are within three standard deviations of chance. */
export function nearChanceWarning(
  { points, hits, chance }: HitCounts,
  what: string,
): string | undefined {
  const deviation = Math.sqrt(chance * (1 - chance / points));
  if (points < LEAST_AIMS || hits >= USEFUL * points || hits > chance + 3 * deviation + 1)
    return undefined;
  return `Grounding is near chance: ${hits} of ${points} points hit ${what}, and random points would hit about ${Math.round(chance)}. The dialect may be wrong: run the endpoint's connection test.`;
}
