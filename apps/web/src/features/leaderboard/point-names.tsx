import type { Box } from "@tandem/core/gui";
import type { ReactNode } from "react";
import { usePlotArea, useXAxisScale, useYAxisScale } from "recharts";

const MOST_CHARACTERS = 24;
// In pixels, for text of size 11.
const CHARACTER = 6.2;
const LINE = 13;
const GAP = 8;
/** Lines above or below its point at which a name is tried. */
const SHIFTS = [0, -1, 1, -2, 2];

const overlap = (a: Box, b: Box): boolean =>
  a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/**
 * Within a chart: each point's name, in the first free place beside it. Where there is none, the
 * earlier points have the room, and the name is left to the tooltip.
 */
export function PointNames({
  points,
}: {
  points: { name: string; x: number; y: number }[];
}): ReactNode {
  const [area, across, down] = [usePlotArea(), useXAxisScale(), useYAxisScale()];
  if (!area || !across || !down) return null;
  const drawn = points.map(({ name, x, y }) => ({ name, x: across(x) ?? 0, y: down(y) ?? 0 }));
  const taken = drawn.map(({ x, y }): Box => [x - 4, y - 4, x + 4, y + 4]);
  const isFree = (box: Box): boolean =>
    box[0] >= area.x &&
    box[2] <= area.x + area.width &&
    box[1] >= 0 &&
    box[3] <= area.y + area.height + LINE / 2 &&
    !taken.some((other) => overlap(box, other));

  return drawn.map(({ name, x, y }, index) => {
    const letters = [...name];
    const text =
      letters.length > MOST_CHARACTERS
        ? `${letters.slice(0, MOST_CHARACTERS - 1).join("")}…`
        : name;
    const width = CHARACTER * text.length;
    const box = SHIFTS.flatMap((shift) =>
      [x + GAP, x - GAP - width].map(
        (left): Box => [left, y + (shift - 0.5) * LINE, left + width, y + (shift + 0.5) * LINE],
      ),
    ).find(isFree);
    if (!box) return null;
    taken.push(box);
    const isRight = box[0] > x;
    return (
      <text
        key={index}
        x={isRight ? box[0] : box[2]}
        y={box[1] + LINE / 2}
        textAnchor={isRight ? "start" : "end"}
        dominantBaseline="central"
        fontSize={11}
        fill="var(--color-ink)"
        pointerEvents="none"
      >
        {text}
      </text>
    );
  });
}
