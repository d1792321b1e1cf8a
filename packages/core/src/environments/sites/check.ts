import { z } from "zod";
import { type Element, hasState } from "../../gui/index.ts";

const phrase = z.string().trim().min(1).max(2_000);

/** YAML reads an unquoted `{placeholder}` as a group of settings, hence the advice. */
const QUOTE_IT = "must be text. Put it in quotes if it starts with a brace, or is the word null";

const scalarSchema = z.union([z.string().max(2_000), z.number(), z.boolean()], { error: QUOTE_IT });

const phrases = z.union([phrase, z.array(phrase).min(1).max(50)], { error: QUOTE_IT });

export const pageCheckSchema = z.strictObject({
  urlIncludes: phrase.optional().describe("A part of the page's URL."),
  textVisible: phrases.optional().describe("Text that the page shows, or a list of texts."),
  textAbsent: phrases.optional().describe("Text that it does not show, or a list of texts."),
  fields: z
    .record(phrase, scalarSchema)
    .optional()
    .describe("The value of each field, by its label. A checkbox is true or false."),
  download: z
    .strictObject({ nameIncludes: phrase.optional(), textIncludes: phrase.optional() })
    .optional()
    .describe("A file has been downloaded, with these in its name and its text."),
});

export const isEmptyCheck = ({ fields = {}, ...rest }: Check): boolean =>
  Object.keys(fields).length === 0 && Object.values(rest).every((part) => part === undefined);

export const checkSchema = pageCheckSchema.refine(
  (check) => !isEmptyCheck(check),
  "needs urlIncludes, textVisible, textAbsent, fields or download",
);
/** Passes when all of its parts hold. */
export type Check = z.infer<typeof pageCheckSchema>;

export interface DownloadedFile {
  name: string;
  /** Its contents, read as UTF-8. */
  text(): string;
}

/** What a check looks at. */
export interface PageState {
  url: string;
  /** What a person could see or scroll to, in every frame. A sentence keeps its links. */
  text: string;
  elements: readonly Element[];
  downloads?: readonly DownloadedFile[];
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

function isWanted(file: DownloadedFile, wanted: NonNullable<Check["download"]>): boolean {
  const { nameIncludes = "", textIncludes } = wanted;
  return (
    file.name.includes(nameIncludes) &&
    (textIncludes === undefined || tidy(file.text()).includes(tidy(textIncludes)))
  );
}

/** Whether it needs the page's visible text, which costs each step time to find. */
export const checksText = (check?: Check | null): boolean =>
  (check?.textVisible ?? check?.textAbsent) !== undefined;

/** The check with each of its texts changed. */
export function mapCheck(check: Check, change: (text: string) => string): Check {
  const { urlIncludes, textVisible, textAbsent, fields, download } = check;
  const each = (texts: Check["textVisible"]): Check["textVisible"] =>
    Array.isArray(texts) ? texts.map(change) : texts && change(texts);
  return {
    urlIncludes: urlIncludes && change(urlIncludes),
    textVisible: each(textVisible),
    textAbsent: each(textAbsent),
    fields:
      fields &&
      Object.fromEntries(
        Object.entries(fields).map(([name, value]) => [change(name), change(String(value))]),
      ),
    download: download && {
      nameIncludes: download.nameIncludes && change(download.nameIncludes),
      textIncludes: download.textIncludes && change(download.textIncludes),
    },
  };
}

export function passes(check: Check, page: PageState): boolean {
  const { urlIncludes, textVisible, textAbsent, fields = {}, download } = check;
  const text = tidy(page.text);
  const shows = (wanted: string): boolean => text.includes(tidy(wanted));
  const holds = ([name, value]: [string, unknown]): boolean =>
    page.elements.some(
      (field) => (field.label ?? field.text) === tidy(name) && hasContents(field, String(value)),
    );
  return (
    (urlIncludes === undefined || hasUrlPart(page.url, urlIncludes)) &&
    [textVisible ?? []].flat().every(shows) &&
    ![textAbsent ?? []].flat().some(shows) &&
    Object.entries(fields).every(holds) &&
    (download === undefined || (page.downloads ?? []).some((file) => isWanted(file, download)))
  );
}
