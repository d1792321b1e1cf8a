import { z } from "zod";
import { isFields } from "../../common/index.ts";
import { webUrl } from "./site.ts";
import { plainPath } from "./url-spelling.ts";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"] as const;

export const addressSchema = z.string().trim().min(1).max(2_000);

/** What the lab itself asks of a site, with the site's sign-in. */
export const siteRequestSchema = z.strictObject({
  url: addressSchema.describe("A path on the site's first origin, or a URL on the site."),
  method: z.enum(METHODS).optional().describe("By default GET, or POST if there is a body."),
  headers: z
    .record(
      z.string().regex(/^[\w-]{1,100}$/, "must be a header's name"),
      z.string().regex(/^[ -~]{0,4000}$/, "must be one line of ASCII"),
    )
    .optional(),
  body: z.unknown().optional().describe("Text is sent as it is, and anything else as JSON."),
});
export type SiteRequest = z.infer<typeof siteRequestSchema>;

/** Whether two addresses lead to one path, however they are spelled and whatever their queries. */
export function isSamePath(first: string, second: string, base: string): boolean {
  const [one, other] = [first, second].map((address) => {
    const url = webUrl(address, base);
    return url && `${url.origin}${plainPath(url)}`.replace(/\/$/, "").toLowerCase();
  });
  return one !== undefined && one === other;
}

/** A copy of a JSON value with each of its texts changed. */
export function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isFields(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, mapTexts(each, change)]),
  );
}

export function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
