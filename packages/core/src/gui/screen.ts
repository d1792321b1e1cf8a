import { z } from "zod";
import { area, boxSchema, contains, type Point } from "./geometry.ts";

export const elementStates = [
  "clickable",
  "editable",
  "scrollable",
  "checked",
  "selected",
  "expanded",
  "collapsed",
  "focused",
  "disabled",
  /** Rendered, but outside the viewport or scrolled out of its container. */
  "offscreen",
  /** Behind something else, such as a dialog. */
  "covered",
  /** Drawn only under the pointer or the focus, such as a row's own buttons or a skip link. */
  "concealed",
] as const;
export type ElementState = (typeof elementStates)[number];

export const elementSchema = z.object({
  /** In a live episode, an element keeps its id for as long as it exists. */
  id: z.string().optional(),
  role: z.string().optional(),
  /** What the element itself shows. */
  text: z.string().optional(),
  /** Its accessible name, where that is not its text. A field without one has its caption. */
  label: z.string().optional(),
  /** A placeholder or a tooltip that is not its name. */
  description: z.string().optional(),
  /** A field's contents, or a list's chosen option. */
  value: z.string().optional(),
  options: z.array(z.string()).optional(),
  states: z.array(z.enum(elementStates)).optional(),
  /** Lower-case words from ids and classes: many icons have no other name. */
  hints: z.array(z.string()).optional(),
  /** Shared by the elements of one list item, table row or card. */
  group: z.string().optional(),
  /** For one of several like controls: the words of its row that tell it from the others. */
  row: z.string().optional(),
  box: boxSchema.optional(),
  /** What it is filled with, as `#rrggbb`. */
  colour: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i, "must be written as #rrggbb")
    .optional(),
  /** How far its contents are scrolled, from 0 at their top to 1 at their bottom. */
  scrolled: z.number().min(0).max(1).optional(),
});
export type Element = z.infer<typeof elementSchema>;

const downloadSchema = z.object({
  name: z.string(),
  /** In bytes. */
  size: z.int().min(0),
  /** A blob's hash, if the lab has kept it. */
  file: z.string().optional(),
});
export type Download = z.infer<typeof downloadSchema>;

export const screenSchema = z.object({
  /** Of a site's page. Screens that differ only in these two count as the same. */
  url: z.string().optional(),
  title: z.string().optional(),
  width: z.number().positive().optional(),
  height: z.number().positive().optional(),
  /** In a file, a path relative to it. In a lab, a blob's hash. */
  image: z.string().optional(),
  /** The part of a tall page that a model is shown. Points stay in the whole page's pixels. */
  tile: boxSchema.optional(),
  /** In reading order. */
  elements: z.array(elementSchema).optional(),
  /** The files that the episode has downloaded so far. */
  downloads: z.array(downloadSchema).optional(),
});
export type Screen = z.infer<typeof screenSchema>;

export function hasState(element: Element, state: ElementState): boolean {
  return element.states?.includes(state) ?? false;
}

/** The smallest element whose box holds the point. */
export function elementAt(elements: readonly Element[], point: Point): Element | undefined {
  let smallest: Element | undefined;
  let smallestArea = Number.POSITIVE_INFINITY;
  for (const element of elements) {
    if (element.box && contains(element.box, point) && area(element.box) < smallestArea) {
      smallest = element;
      smallestArea = area(element.box);
    }
  }
  return smallest;
}

/** A larger screenshot is refused before it is decoded. */
export const MAX_IMAGE_PIXELS = 200_000_000;

/** The most common size in AndroidControl, whose copies often leave sizes out. */
export const ASSUMED_SCREEN = { width: 1080, height: 2400 };

/** A page that a job is playing, for those who watch its run. */
export const liveScreenSchema = z.object({
  task: z.string(),
  instruction: z.string(),
  /** How many actions the episode has taken. */
  step: z.int(),
  screen: screenSchema,
});
export type LiveScreen = z.infer<typeof liveScreenSchema>;
