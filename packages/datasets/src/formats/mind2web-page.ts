import { InputError } from "@tandem/core/common";
import { limits } from "../files/limits.ts";
import { LONGEST_TEXT } from "./elements.ts";

export interface PageNode {
  /** Its position in the document. */
  order: number;
  attributes: Readonly<Record<string, string>>;
  /** Its own text and that of everything inside it. */
  text: string;
  /** For a `select`, its options. */
  options: PageNode[];
}

/** The nodes of Mind2Web's `cleaned_html`, by their `backend_node_id`. */
export async function readPage(html: string, place: string): Promise<Map<string, PageNode>> {
  // Loaded late, so that other formats do not wait for it.
  const { Parser } = await import("htmlparser2");
  const nodes = new Map<string, PageNode>();
  const open: PageNode[] = [];
  let select: PageNode | undefined;
  let order = 0;

  const append = (text: string): void => {
    // An outer node holds all that an inner one does, so the first full node ends the walk.
    for (let depth = open.length - 1; depth >= 0; depth--) {
      const node = open[depth];
      if (!node || node.text.length >= LONGEST_TEXT) break;
      node.text += text;
    }
  };
  let run = "";
  const endRun = (): void => {
    const text = run.replace(/\s+/g, " ").trim();
    if (text) append(`${text} `);
    run = "";
  };

  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        endRun();
        const node: PageNode = { order: order++, attributes, text: "", options: [] };
        if (attributes.backend_node_id) nodes.set(attributes.backend_node_id, node);
        if (tag === "select") select = node;
        if (tag === "option") select?.options.push(node);
        if (open.push(node) > limits.htmlNesting) {
          throw InputError.at(
            place,
            `cleaned_html is nested deeper than the limit of ${limits.htmlNesting} levels.`,
          );
        }
      },
      ontext(text) {
        run += text;
      },
      onclosetag() {
        endRun();
        if (open.pop() === select) select = undefined;
      },
    },
    // The pages were written out as XML: even an `input` has children.
    { xmlMode: true },
  );
  parser.end(html);
  return nodes;
}
