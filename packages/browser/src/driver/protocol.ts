import type { Forbidden } from "@tandem/core/environments";
import { actionSchema, elementSchema, type Point, pointSchema } from "@tandem/core/gui";
import { z } from "zod";

// What the driver and its runtime in the page say to each other.

export interface ActionTarget {
  element?: string;
  point?: Point;
}

export const pageReadingSchema = z.object({
  elements: z.array(elementSchema),
  report: z.unknown().optional(),
  /** If asked for: the text that a person could see, and the ids of the visible frames of other origins. */
  visible: z.object({ text: z.string(), frames: z.array(z.string()) }),
  /** Nothing was read, because the document is loading or about to be left. */
  isEarly: z.boolean().optional(),
});
export type PageReading = z.infer<typeof pageReadingSchema>;

export const siteReportSchema = z.object({
  url: z.string(),
  title: z.string(),
  /** The origin and path that the document came from, whatever its scripts made of the URL. */
  loadedFrom: z.string(),
  /** The browser could not load it, or the site answered with an error and no content. */
  isErrorPage: z.boolean(),
  asksForPassword: z.boolean(),
  /** It shows one password field, and not one for a new password. */
  showsSignIn: z.boolean(),
  /** Since the last report. */
  askedForDownload: z.boolean(),
  isClosing: z.boolean(),
});
export type SiteReport = z.infer<typeof siteReportSchema>;

/** What the guard in each frame and worker is to enforce. */
export interface GuardRules {
  forbidden: Forbidden;
  holdsWrites: boolean;
}

/** A borrowed page's record of what must be undone in it. */
export interface Loaned {
  onEnd(undo: () => void): void;
}

declare global {
  /** Only a borrowed page has it. */
  var __tandemLoan: Loaned | undefined;
}

const forbiddenThings = ["control", "address"] as const;
export type ForbiddenThing = (typeof forbiddenThings)[number];

export const guardMessageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("forbidden"), what: z.enum(forbiddenThings) }),
  z.object({
    type: z.literal("socket-message"),
    id: z.number(),
    url: z.string(),
    body: z.string(),
  }),
]);
export type GuardMessage = z.infer<typeof guardMessageSchema>;

/** Something that a person did, as the recorder's page tells it. */
export const gestureSchema = z.object({
  actions: z.array(actionSchema),
  /** They take the place of this many of the last actions. Without `elements`, they keep their screen. */
  replaces: z.number(),
  elements: z.array(elementSchema).optional(),
  /** The ids of what the pointer has crossed since the last action, the latest first. */
  hovered: z.array(z.string()).optional(),
  page: siteReportSchema.pick({ loadedFrom: true, title: true }).optional(),
  /** A password field had the focus. */
  isSecret: z.boolean().optional(),
  /** The names of the files that were picked. */
  files: z.array(z.string()).optional(),
  /** It was done in a frame of another origin, and its elements and points are that frame's. */
  isFramed: z.boolean().optional(),
  /** In words: something was done that no action stands for. */
  unrecordable: z.string().optional(),
  /** The page is closing its own window. */
  closes: z.boolean().optional(),
});
export type Gesture = z.infer<typeof gestureSchema>;

/** What is left for the driver to do. With no field set, the page has done it all. */
export const aimSchema = z.object({
  /** Press here. */
  point: pointSchema.optional(),
  /** The page was scrolled to bring the point into reach. */
  scrolled: z.boolean().optional(),
  /** The field has the focus already. */
  focused: z.boolean().optional(),
  /** The page is to get each character as a key press. */
  keyByKey: z.boolean().optional(),
  /** The length in view, in pixels, of the region that a scroll would move. */
  extent: z.number().optional(),
  /** The target is inside the frame with this id, which has another origin. */
  frame: z.string().optional(),
  refusal: z.string().optional(),
});
export type Aim = z.infer<typeof aimSchema>;

export type FieldPart = "all" | "end";

/** Of the field that is being typed into. Null if there is none. */
export const fieldStateSchema = z
  .object({
    contents: z.string(),
    isOneLine: z.boolean(),
    /** An editor keeps a selection of its own. It may draw only a part of its text, or take keys in an empty text area. */
    selectsByKeys: z.boolean(),
  })
  .nullable();
export type FieldState = z.infer<typeof fieldStateSchema>;
