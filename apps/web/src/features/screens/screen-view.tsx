import { type Element, hasState, type Screen } from "@tandem/core/gui";
import type { ReactNode } from "react";

interface Properties {
  screen: Screen;
  name: string;
  /** Outlines the elements on the screenshot. Without a screenshot they are always drawn. */
  showElements?: boolean;
  /** Marks, in pixels of the original screenshot. */
  children?: ReactNode;
}

export function screenshotAddress(hash: string): string {
  return `/api/v1/screenshots/${hash}`;
}

/** A screen, scaled to the width that it is given. */
export function ScreenView({ screen, name, showElements, children }: Properties): ReactNode {
  const { image, elements = [] } = screen;
  const extent = (edge: 2 | 3): number =>
    Math.max(100, ...elements.map(({ box }) => box?.[edge] ?? 0));
  const { width = extent(2), height = extent(3) } = screen;
  const visible = elements.filter((element) => !hasState(element, "offscreen"));
  return (
    <svg
      role="img"
      aria-label={name}
      viewBox={`0 0 ${width} ${height}`}
      className="mx-auto max-h-[72dvh] w-full rounded-md bg-paper ring-1 ring-line"
      style={{ maxWidth: `${(72 * width) / height}dvh` }}
    >
      {image && <image href={screenshotAddress(image)} width={width} height={height} />}
      {(showElements || !image) &&
        visible.map((element) => (
          <Outline key={element.id ?? String(element.box)} element={element} withText={!image} />
        ))}
      {children}
    </svg>
  );
}

function Outline({ element, withText }: { element: Element; withText: boolean }): ReactNode {
  if (!element.box) return null;
  const [x1, y1, x2, y2] = element.box;
  const text = element.value || element.text || element.label;
  // A nested svg clips the text to its box.
  return (
    <svg x={x1} y={y1} width={Math.max(0, x2 - x1)} height={Math.max(0, y2 - y1)}>
      <title>{[element.role, text, element.states?.join(", ")].filter(Boolean).join(" · ")}</title>
      <rect
        width="100%"
        height="100%"
        fill="transparent"
        stroke="#8b8d98"
        strokeWidth={2}
        vectorEffect="non-scaling-stroke"
      />
      {withText && (
        <text
          x={1}
          y="50%"
          dominantBaseline="central"
          fontSize={Math.min(9, (y2 - y1) * 0.8)}
          fill="#191a1f"
        >
          {text}
        </text>
      )}
    </svg>
  );
}
