import { type Element, hasState, intersect, type Screen } from "../../gui/index.ts";

const SHORT_ID = /^\d{1,4}$/;

export interface Mark {
  /** Digits only, and different for each element of a screen. */
  number: string;
  element: Element;
  /** Whether a screenshot of the screen, or of its tile, shows the element. */
  visible: boolean;
}

/**
 * Every element's number, in the screen's order. Ids serve where all are short numbers, and
 * otherwise positions from 0: a mixture could give two elements one number.
 */
export function markNumbers({ elements = [], tile, width, height }: Screen): Mark[] {
  const ids = elements.map(({ id }) => id ?? "");
  const idsServe = ids.every((id) => SHORT_ID.test(id)) && new Set(ids).size === ids.length;
  const view = tile ?? [0, 0, width ?? Infinity, height ?? Infinity];
  return elements.map((element, position) => ({
    number: String(idsServe ? element.id : position),
    element,
    visible:
      element.box !== undefined &&
      intersect(element.box, view) !== undefined &&
      !hasState(element, "covered") &&
      !hasState(element, "offscreen"),
  }));
}
