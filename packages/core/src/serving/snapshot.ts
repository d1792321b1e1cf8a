import { type Element, heightOf, type Screen, widthOf } from "../gui/index.ts";

/** As JSON, a page's words cannot end their line, or pass for another element. */
const quoted = (text: string): string => JSON.stringify(text);

function lineOf(element: Element, withBox: boolean): string {
  const { id, role = "generic", text, label, description, row, value, options, box } = element;
  const name = label ?? text;
  const details = {
    text: label && text,
    description,
    row,
    // Many icons have no other name.
    hints: name ? undefined : element.hints?.join(" "),
  };
  return [
    `- ${role}`,
    name && quoted(name),
    ...(element.states ?? []).map((state) => `[${state}]`),
    id && `[ref=${id}]`,
    withBox && box && `[box=${[box[0], box[1], widthOf(box), heightOf(box)].map(Math.round)}]`,
    ...Object.entries(details).map(([key, words]) => words && `[${key}=${quoted(words)}]`),
    options && `[options=${JSON.stringify(options)}]`,
    value && `[value=${quoted(value)}]`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A screen as text, a line for each element, in the manner of Playwright's ARIA snapshots. */
export function snapshotOf({ url, title, elements = [] }: Screen, { boxes = false } = {}): string {
  return [
    url && `Page URL: ${url}`,
    title && `Page Title: ${quoted(title)}`,
    ...elements.map((element) => lineOf(element, boxes)),
  ]
    .filter(Boolean)
    .join("\n");
}
