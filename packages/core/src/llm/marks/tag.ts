import { at } from "../../common/index.ts";
import type { Box } from "../../gui/index.ts";
import { type Canvas, renderSvg, type Sprite } from "./canvas.ts";

/** Pen strokes in a cell of 6 by 11 pixels. SVG text would need the machine to have fonts. */
const DIGITS = [
  "M3 0C-1 0-1 11 3 11S7 0 3 0",
  "M.8 2.2 3.4 0V11M.6 11H6",
  "M0 2.4C.5-1 6-.8 6 2.8 6 5.5 2 8 0 11H6",
  "M.2 1.2C3-1.8 9 2.5 2.6 5.2 9 6.5 5 13.5 0 10",
  "M4.6 11V0L-.2 7.8H6.4",
  "M5.6 0H.9L.5 4.8C8 2 8 14 0 10.3",
  "M5 .2C1-.5 0 4 0 7.4 0 12.2 6 12.2 6 7.5 6 3.6 1 3.6 0 7",
  "M0 0H6L2 11",
  "M3 5.2C-.6 4.4-.4 0 3 0S6.6 4.4 3 5.2C-1.2 6.2-.8 11 3 11S7.2 6.2 3 5.2",
  "M1 10.8C5 11.5 6 7 6 3.6 6-1.2 0-1.2 0 3.5 0 7.4 5 7.4 6 4",
];
const ADVANCE = 10;
const MARGIN = 3;

export const TAG_HEIGHT = 17;

export function tagWidth(number: string): number {
  return number.length * ADVANCE + 2;
}

const PEN = 'stroke="white" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"';
let digitSprites: Promise<Sprite[]> | undefined;

/** A number in white on a coloured plate. */
export async function drawTag(
  canvas: Canvas,
  number: string,
  plate: Box,
  colour: string,
): Promise<void> {
  digitSprites ??= Promise.all(
    DIGITS.map((path) =>
      renderSvg(`<path transform="translate(${MARGIN} ${MARGIN})" ${PEN} d="${path}"/>`, {
        width: tagWidth("0"),
        height: TAG_HEIGHT,
      }),
    ),
  );
  const sprites = await digitSprites;
  canvas.fill(plate, colour);
  for (const [index, digit] of [...number].entries()) {
    canvas.stamp(at(sprites, Number(digit)), [plate[0] + index * ADVANCE, plate[1]]);
  }
}
