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
  /** On a site: the text that a person could see, and the ids of the visible frames of other origins. */
  visible: z.object({ text: z.string(), frames: z.array(z.string()) }),
});
export type PageReading = z.infer<typeof pageReadingSchema>;

export const siteReportSchema = z.object({
  url: z.string(),
  title: z.string(),
  /** The origin and path that the document came from, whatever its scripts made of the URL. */
  loadedFrom: z.string(),
  asksForPassword: z.boolean(),
  download: z.boolean(),
});
export type SiteReport = z.infer<typeof siteReportSchema>;

/** What the guard in each frame and worker is to enforce. */
export interface GuardRules {
  forbidden: Forbidden;
  holdsWrites: boolean;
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
  action: actionSchema,
  /** It takes the place of this many of the last actions, and keeps the first one's screen. */
  replaces: z.number(),
  elements: z.array(elementSchema).optional(),
  page: z.string().optional(),
  /** A password field had the focus. */
  isSecret: z.boolean().optional(),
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
  /** The target is inside the frame with this id, which has another origin. */
  frame: z.string().optional(),
  refusal: z.string().optional(),
});
export type Aim = z.infer<typeof aimSchema>;
