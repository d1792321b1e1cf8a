import type { Box, Point } from "@tandem/core/gui";
import type { ReactNode } from "react";

// Marks for `ScreenView`. Their lines keep one width, however far the screen is scaled.

const line = {
  vectorEffect: "non-scaling-stroke",
  strokeLinecap: "round",
  pointerEvents: "none",
} as const;
export const MARK = "var(--color-mark)";
export const HIT = "var(--color-hit)";
export const MISS = "var(--color-miss)";
export const CORRECTION = "var(--color-correction)";

export function BoxMark({
  box: [x1, y1, x2, y2],
  colour = MARK,
}: {
  box: Box;
  colour?: string;
}): ReactNode {
  const frame = { ...line, x: x1, y: y1, width: x2 - x1, height: y2 - y1 };
  // The white edge keeps it visible on a control of its own colour.
  return (
    <>
      <rect {...frame} stroke="white" strokeWidth={5} fill="none" />
      <rect
        {...frame}
        data-mark="box"
        stroke={colour}
        strokeWidth={2.5}
        fill={colour}
        fillOpacity={0.1}
      />
    </>
  );
}

/** A dot is a line of no length with round ends, which is how it escapes scaling. */
export function PointMark({
  point: [x, y],
  colour = MARK,
}: {
  point: Point;
  colour?: string;
}): ReactNode {
  const dot = { ...line, d: `M${x} ${y}h0.001` };
  return (
    <g data-mark="point">
      <path {...dot} stroke={colour} strokeWidth={28} strokeOpacity={0.25} />
      <path {...dot} stroke="white" strokeWidth={13} />
      <path {...dot} stroke={colour} strokeWidth={9} />
    </g>
  );
}

export function PathMark({
  from,
  to,
  colour = MARK,
}: {
  from: Point;
  to: Point;
  colour?: string;
}): ReactNode {
  return (
    <path {...line} d={`M${from}L${to}`} stroke={colour} strokeWidth={2} strokeDasharray="4 5" />
  );
}
