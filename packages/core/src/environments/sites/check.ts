import { z } from "zod";
import { type Element, hasState } from "../../gui/index.ts";

const phrase = z.string().trim().min(1).max(2_000);

/** YAML reads an unquoted `{placeholder}` as a group of settings, hence the advice. */
const QUOTE_IT = "must be text. Put it in quotes if it starts with a brace, or is the word null";

const scalarSchema = z.union([z.string().max(2_000), z.number(), z.boolean()], { error: QUOTE_IT });

export const checkSchema = z
  .strictObject({
    urlIncludes: phrase.optional().describe("A part of the page's URL."),
    textVisible: z
      .union([phrase, z.array(phrase).min(1).max(50)], { error: QUOTE_IT })
      .optional()
      .describe("Text that the page shows, or a list of texts."),
    fields: z
      .record(phrase, scalarSchema)
      .optional()
      .describe("The value of each field, by its label. A checkbox is true or false."),
  })
  .refine(
    ({ urlIncludes, textVisible, fields = {} }) =>
      urlIncludes !== undefined || textVisible !== undefined || Object.keys(fields).length > 0,
    "needs urlIncludes, textVisible or fields",
  );
/** Passes when all of its parts hold. */
export type Check = z.infer<typeof checkSchema>;

/** What a check looks at. */
export interface PageState {
  url: string;
  /** What a person could see or scroll to, in every frame. A sentence keeps its links. */
  text: string;
  elements: readonly Element[];
}

const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();

function hasUrlPart(url: string, part: string): boolean {
  const spelled = [part, encodeURI(part.toWellFormed())];
  return [...spelled, ...spelled.map((each) => each.replaceAll("%20", "+"))].some((each) =>
    url.includes(each),
  );
}

function hasContents(field: Element, wanted: string): boolean {
  if (["checkbox", "radio", "switch"].includes(field.role ?? ""))
    return (hasState(field, "checked") ? /^(true|yes)$/i : /^(false|no)$/i).test(wanted);
  return (field.value ?? (hasState(field, "editable") ? "" : undefined)) === wanted;
}

export function passes({ urlIncludes, textVisible, fields = {} }: Check, page: PageState): boolean {
  const text = tidy(page.text);
  const shows = (wanted: string): boolean => text.includes(tidy(wanted));
  const holds = ([name, value]: [string, unknown]): boolean =>
    page.elements.some(
      (field) => (field.label ?? field.text) === tidy(name) && hasContents(field, String(value)),
    );
  return (
    (urlIncludes === undefined || hasUrlPart(page.url, urlIncludes)) &&
    [textVisible ?? []].flat().every(shows) &&
    Object.entries(fields).every(holds)
  );
}
