import { at, InputError, sum } from "../common/index.ts";
import { encodePng, type Size } from "../files/index.ts";
import { type Action, area, type Box, type Point, type Screen } from "../gui/index.ts";
import { elementOf } from "../planning/index.ts";
import { intersect, sharedArea } from "./boxes.ts";
import { legibleScale } from "./legible.ts";
import { markNumbers } from "./numbers.ts";
import { overlaid, withPicture } from "./picture.ts";
import { drawTag, TAG_HEIGHT, tagWidth } from "./tag.ts";

/** Dark enough for white digits. Red is kept for the highlight. */
const COLOURS = ["#1d4ed8", "#047857", "#7e22ce", "#0e7490", "#854d0e", "#334155"];
const HIGHLIGHT = "#ff0000";

function outline([x1, y1, x2, y2]: Box, colour: string, stroke: number): string {
  return `<rect x="${x1}" y="${y1}" width="${x2 - x1}" height="${y2 - y1}" stroke="${colour}" stroke-width="${stroke}"/>`;
}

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

function drawElements(marks: { number: string; box: Box }[], canvas: Box): string[] {
  const boxes = marks.map(({ box }) => box);
  const colourOf = (index: number): string => at(COLOURS, index % COLOURS.length);
  const places: Box[] = [];
  const tags = marks.map(({ number, box }, index) => {
    const place = placeTag(number, box, canvas, places, boxes);
    places.push(place);
    return drawTag(number, place, colourOf(index));
  });
  return [...boxes.map((box, index) => outline(box, colourOf(index), 2)), ...tags];
}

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
  return box ? [...shapes, outline(projectBox(box, project), HIGHLIGHT, 5)] : shapes;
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
    const canvas: Box = [
      0,
      0,
      size?.width ?? Math.ceil(width * scale),
      size?.height ?? Math.ceil(height * scale),
    ];

    const marks = markNumbers(screen).flatMap(({ number, element, visible }) => {
      const box = visible && element.box && intersect(projectBox(element.box, project), canvas);
      return box ? [{ number, box }] : [];
    });
    const shapes = [
      ...drawElements(marks, canvas),
      ...(highlight ? drawAction(highlight, screen, project) : []),
    ];
    const [, , right, bottom] = canvas;
    const resized = picture.pixels
      .extract({ left, top, width, height })
      .resize(right, bottom, { fit: "fill" });
    if (shapes.length === 0) return resized.png().toBuffer();
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${right}" height="${bottom}" fill="none">${shapes.join("")}</svg>`;
    const pixels = await overlaid(resized, svg);
    return encodePng({ pixels, width: right, height: bottom, channels: 3 });
  });
}
