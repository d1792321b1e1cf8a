import sharp from "sharp";
import { at, InputError, sum } from "../../common/index.ts";
import {
  type Action,
  area,
  type Box,
  elementOf,
  intersect,
  MAX_IMAGE_PIXELS,
  type Point,
  type Screen,
  type Size,
  sharedArea,
} from "../../gui/index.ts";
import { legibleScale } from "../chat/legible.ts";
import { markNumbers } from "../chat/mark-numbers.ts";
import { Canvas, renderSvg } from "./canvas.ts";
import { withPicture } from "./picture.ts";
import { drawTag, TAG_HEIGHT, tagWidth } from "./tag.ts";

/** Dark enough for white digits. Red is kept for the highlight. */
const COLOURS = ["#1d4ed8", "#047857", "#7e22ce", "#0e7490", "#854d0e", "#334155"];
const HIGHLIGHT = "#ff0000";
/** From this scale on, pixels are repeated: that loses nothing, and costs a third of blending them. */
const REPEATING_SCALE = 2;

/** The corner of a box at which its tag hides least: of other tags above all, then of small elements. */
function placeTag(number: string, box: Box, canvas: Box, tags: Box[], boxes: Box[]): Box {
  const [x1, y1, x2, y2] = box;
  const width = tagWidth(number);
  const corners: Point[] = [
    [x1, y1 - TAG_HEIGHT],
    [x1 - width, y1],
    [x1, y1],
    [x2, y1],
    [x2 - width, y1 - TAG_HEIGHT],
    [x2 - width, y1],
    [x1, y2],
    [x2 - width, y2 - TAG_HEIGHT],
  ];
  const places = corners.map(([x, y]): Box => {
    const left = Math.max(0, Math.min(x, canvas[2] - width));
    const top = Math.max(0, Math.min(y, canvas[3] - TAG_HEIGHT));
    return [left, top, left + width, top + TAG_HEIGHT];
  });
  const costs = places.map(
    (place) =>
      sum(tags.map((tag) => sharedArea(place, tag))) +
      sum(boxes.map((other) => sharedArea(place, other) / area(other))),
  );
  return at(places, costs.indexOf(Math.min(...costs)));
}

async function drawElements(canvas: Canvas, marks: { number: string; box: Box }[]): Promise<void> {
  const boxes = marks.map(({ box }) => box);
  const colourOf = (index: number): string => at(COLOURS, index % COLOURS.length);
  for (const [index, box] of boxes.entries()) canvas.outline(box, colourOf(index));
  const places: Box[] = [];
  for (const [index, { number, box }] of marks.entries()) {
    const place = placeTag(number, box, canvas.box, places, boxes);
    places.push(place);
    await drawTag(canvas, number, place, colourOf(index));
  }
}

/** As SVG. */
function drawAction(action: Action, screen: Screen, project: (point: Point) => Point): string[] {
  const ring = ([x, y]: Point): string =>
    `<g stroke="${HIGHLIGHT}" stroke-width="3"><circle cx="${x}" cy="${y}" r="14"/><circle cx="${x}" cy="${y}" r="1.5"/></g>`;
  if (action.type === "drag") {
    const [from, to] = [project(action.point), project(action.to)];
    return [ring(from), `<path d="M${from} ${to}" stroke="${HIGHLIGHT}" stroke-width="3"/>`];
  }
  const shapes = "point" in action && action.point ? [ring(project(action.point))] : [];
  const box =
    "element" in action &&
    action.element !== undefined &&
    elementOf(action, screen.elements ?? [])?.box;
  if (!box) return shapes;
  const [x1, y1, x2, y2] = projectBox(box, project);
  return [
    ...shapes,
    `<path d="M${x1} ${y1}H${x2}V${y2}H${x1}Z" stroke="${HIGHLIGHT}" stroke-width="5"/>`,
  ];
}

/** A pixel wider all round, or the outline of a tight box would cover its text. */
function projectBox([x1, y1, x2, y2]: Box, project: (point: Point) => Point): Box {
  const [[left, top], [right, bottom]] = [project([x1, y1]), project([x2, y2])];
  return [left - 1, top - 1, right + 1, bottom + 1];
}

/** The Set-of-Mark screenshot, as a PNG: the screen or its tile, rescaled, with `highlight` in red. */
export function drawMarks(
  image: Uint8Array,
  screen: Screen,
  highlight?: Action,
  size?: Size,
): Promise<Uint8Array> {
  return withPicture(image, async (picture) => {
    const whole: Box = [0, 0, picture.width, picture.height];
    const view = intersect(screen.tile ?? whole, whole);
    if (!view) {
      const size = `${picture.width} by ${picture.height}`;
      throw InputError.at("screen.tile", `lies outside the screenshot, which is ${size} pixels.`);
    }
    const [left, top] = [Math.floor(view[0]), Math.floor(view[1])];
    const [width, height] = [Math.ceil(view[2]) - left, Math.ceil(view[3]) - top];
    const scale = legibleScale(width, height);
    const [across, down] = size ? [size.width / width, size.height / height] : [scale, scale];
    const project = ([x, y]: Point): Point => [
      Math.round((x - left) * across),
      Math.round((y - top) * down),
    ];
    const drawn = size ?? { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
    const kernel = Math.min(across, down) >= REPEATING_SCALE ? "nearest" : "lanczos3";
    const resized = picture.pixels
      .extract({ left, top, width, height })
      .resize(drawn.width, drawn.height, { fit: "fill", kernel });
    const canvas = new Canvas(await resized.raw().toBuffer(), drawn);

    const marks = markNumbers(screen).flatMap(({ number, element, visible }) => {
      const box = visible && element.box && intersect(projectBox(element.box, project), canvas.box);
      return box ? [{ number, box }] : [];
    });
    await drawElements(canvas, marks);
    const shapes = highlight ? drawAction(highlight, screen, project) : [];
    if (shapes.length > 0) canvas.stamp(await renderSvg(shapes.join(""), drawn), [0, 0]);
    const raw = { ...drawn, channels: 3 } as const;
    return sharp(canvas.rgb, { raw, limitInputPixels: MAX_IMAGE_PIXELS }).png().toBuffer();
  });
}
