"use client";

import {
  type Box,
  centre,
  contains,
  type Element,
  hasState,
  type Point,
  type Screen,
} from "@tandem/core/gui";
import clsx from "clsx";
import type { ReactNode } from "react";
import { percent } from "#ui/format.ts";
import { screenshotAddress } from "./screenshot-address.ts";
import { TallFrame } from "./tall-frame.tsx";
import { useScreenshot } from "./use-screenshot.ts";

/**
 * Words beside a point, clear of the rows above and below.
 * They keep their size, however far the screen is scaled.
 */
export interface Tag {
  point: Point;
  content: ReactNode;
}

interface Properties {
  screen: Screen;
  name: string;
  /** Outlines the elements on the screenshot. Without a screenshot they are always drawn. */
  showElements?: boolean;
  /** What must be seen: a tall page opens at the first, and a screen of no size holds them all. */
  focus?: readonly Box[];
  tags?: readonly Tag[];
  /** The most of the window's height that it takes, in percent. */
  heightDvh?: number;
  /** Leaves out what lies further right. */
  cropWidth?: number;
  /** Marks, in pixels of the original screenshot. */
  children?: ReactNode;
}

/** A screen that is more than this many times as high as wide scrolls. Phones stay below it. */
const TALL = 2.5;

function sizeOf({ width, height, elements = [] }: Screen, focus: readonly Box[]): Point {
  const boxes = [...focus, ...elements.flatMap(({ box }) => (box ? [box] : []))];
  const extent = (edge: 2 | 3): number =>
    1.1 * boxes.reduce((most, box) => Math.max(most, box[edge]), 100);
  // Marks in one corner must not make a sliver of it.
  const least = Math.max(extent(2), extent(3)) / 2;
  return [width ?? Math.max(least, extent(2)), height ?? Math.max(least, extent(3))];
}

/** A screen, scaled to the width that it is given. Marks wait for the screenshot that they belong on. */
export function ScreenView(properties: Properties): ReactNode {
  const {
    screen,
    name,
    showElements,
    focus = [],
    tags = [],
    heightDvh = 66,
    children,
  } = properties;
  const { image, elements = [] } = screen;
  const { isLoading, drawn } = useScreenshot(image);
  const [wholeWidth, height] = sizeOf(screen, focus);
  const width = Math.min(wholeWidth, properties.cropWidth ?? wholeWidth);
  const visible = elements.filter((element) => !hasState(element, "offscreen"));
  const textSize = drawn ? 0 : Math.max(9, Math.min(width, height) / 40);
  const tall = height > TALL * width;
  const view = (
    <div
      className="relative mx-auto w-full"
      style={tall ? undefined : { maxWidth: `${(heightDvh * width) / height}dvh` }}
    >
      <svg
        role="img"
        aria-label={name}
        aria-busy={isLoading}
        viewBox={`0 0 ${width} ${height}`}
        className="w-full rounded-md bg-paper ring-1 ring-line"
      >
        {drawn && <image href={screenshotAddress(drawn)} width={wholeWidth} height={height} />}
        {!isLoading &&
          (showElements || !drawn) &&
          visible.map((element, position) => (
            <Outline
              key={element.id ?? position}
              element={element}
              textSize={holdsText(element, visible[position + 1]) ? 0 : textSize}
            />
          ))}
        {!isLoading && children}
      </svg>
      {isLoading && (
        // It waits before it shows, so that a quick load does not flash.
        <p className="absolute inset-0 grid place-items-center rounded-md bg-page/85 starting:opacity-0 transition-opacity delay-200">
          Loading the screenshot…
        </p>
      )}
      {image && !isLoading && !drawn && (
        <p className="mt-1 text-center text-warn text-xs">The screenshot could not be loaded.</p>
      )}
      {!isLoading &&
        tags.map(({ point: [x, y], content }) => (
          <div
            key={`${x} ${y}`}
            className={clsx(
              "pointer-events-none absolute -translate-y-1/2 px-3",
              x > 0.6 * width && "-translate-x-full",
            )}
            style={{ left: percent(x / width), top: percent(y / height) }}
          >
            {content}
          </div>
        ))}
    </div>
  );
  if (!tall) return view;
  return (
    <TallFrame name={name} at={(focus[0]?.[1] ?? 0) / height} heightDvh={heightDvh}>
      {view}
    </TallFrame>
  );
}

/** As a paragraph holds its links. Its own words would be printed over theirs. */
function holdsText({ box }: Element, next: Element | undefined): boolean {
  return Boolean(box && next?.box && next.text && contains(box, centre(next.box)));
}

function Outline({ element, textSize }: { element: Element; textSize: number }): ReactNode {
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
      {textSize > 0 && (
        <text
          x={1}
          y="50%"
          dominantBaseline="central"
          fontSize={Math.min(textSize, (y2 - y1) * 0.8)}
          fill="#191a1f"
        >
          {text}
        </text>
      )}
    </svg>
  );
}
