import type { Box, Element } from "@tandem/core/gui";
import { z } from "zod";
import { hintsOf, statesOf, tidy } from "./elements.ts";
import { compact } from "./fields.ts";
import { type PageNode, readPage } from "./mind2web-page.ts";

export const candidateSchema = z.object({
  tag: z.string(),
  backend_node_id: z.string(),
  attributes: z.record(z.string(), z.string()).optional(),
});
type Candidate = z.infer<typeof candidateSchema>;

const rolesOfTags = new Map([
  ["a", "link"],
  ["select", "combobox"],
  ["textarea", "textbox"],
  ["li", "listitem"],
  ["td", "cell"],
  ["svg", "img"],
  ...[1, 2, 3, 4, 5, 6].map((level): [string, string] => [`h${level}`, "heading"]),
]);
const rolesOfInputs = new Map([
  ["checkbox", "checkbox"],
  ["radio", "radio"],
  ["range", "slider"],
  ["search", "searchbox"],
  ...["button", "submit", "reset", "image", "file"].map((type): [string, string] => [
    type,
    "button",
  ]),
]);

/** In the page's order, which says nothing of the list that a candidate came from. */
export async function pageElements(
  candidates: readonly Candidate[],
  html: string,
  place: string,
): Promise<Element[]> {
  const nodes = await readPage(html, place);
  const unique = new Map(candidates.map((candidate) => [candidate.backend_node_id, candidate]));
  const orderOf = (id: string): number => nodes.get(id)?.order ?? Number.MAX_SAFE_INTEGER;
  return [...unique]
    .sort(([a], [b]) => orderOf(a) - orderOf(b) || a.length - b.length || (a < b ? -1 : 1))
    .map(([id, candidate]) => toElement(candidate, nodes.get(id)));
}

/** Takes named attributes only: others, such as `data_pw_testid_buckeye`, mark the answer. */
function toElement(candidate: Candidate, node: PageNode | undefined): Element {
  const attributes = { ...node?.attributes, ...candidate.attributes };
  const { aria_label, placeholder, title, alt, input_value, value } = attributes;
  const role = attributes.role || roleOf(candidate.tag.toLowerCase(), attributes.type);
  const chosen = node?.options.find((option) => option.attributes.option_selected === "true");
  return compact({
    id: candidate.backend_node_id,
    role,
    text: node?.options.length
      ? undefined
      : tidy(node?.text || (role === "button" ? value : undefined)),
    label: tidy(aria_label || placeholder || title || alt),
    value: role === "button" ? undefined : tidy(chosen?.text ?? input_value ?? value),
    options: node?.options.map((option) => tidy(option.text) ?? ""),
    states: statesOf({
      clickable: attributes.is_clickable === "true",
      editable:
        role === "textbox" ||
        role === "searchbox" ||
        (role === "combobox" && candidate.tag === "input"),
      checked: attributes.input_checked === "true" || attributes.aria_checked === "true",
      selected: attributes.option_selected === "true" || attributes.aria_selected === "true",
      expanded: attributes.aria_expanded === "true",
      collapsed: attributes.aria_expanded === "false",
      disabled: attributes.aria_disabled === "true",
    }),
    hints: hintsOf(attributes.id, attributes.name, attributes.class),
    box: boxOf(attributes.bounding_box_rect),
  });
}

function roleOf(tag: string, type = ""): string {
  if (tag === "input") return rolesOfInputs.get(type.toLowerCase()) ?? "textbox";
  return rolesOfTags.get(tag) ?? tag;
}

/** From "x,y,width,height". A node that was not laid out has -1 for each. */
function boxOf(rectangle = ""): Box | undefined {
  const numbers = rectangle.split(",").map(Number);
  const [x = 0, y = 0, width = -1, height = -1] = numbers;
  const isLaidOut = numbers.every(Number.isFinite) && width >= 0 && height >= 0;
  return isLaidOut ? [x, y, x + width, y + height] : undefined;
}
