import { at } from "@tandem/core/common";
import type { ReactNode } from "react";

const palette = ["accent", "warn", "good", "bad", "muted"].map((name) => `var(--color-${name})`);

/** Once the colours are used up, they come again in dashes. */
export function lineLook(index: number): { stroke: string; strokeDasharray?: string } {
  const stroke = at(palette, index % palette.length);
  return index < palette.length ? { stroke } : { stroke, strokeDasharray: "4 3" };
}

export function LineSample({ index }: { index: number }): ReactNode {
  return (
    <svg aria-hidden="true" width={12} height={2} className="shrink-0">
      <line x2={12} y1={1} y2={1} strokeWidth={2} {...lineLook(index)} />
    </svg>
  );
}
