import type { Action, Box, Element, ElementState, Screen } from "@tandem/core/gui";
import { type Author, capitalised, captionOf } from "./author.ts";

/** Elements that stand side by side. */
export type Line = readonly Element[];

export interface Viewport {
  width: number;
  height: number;
}

/** A piece of a page, with what the instruction asks of it and the actions that do that. */
export interface Part {
  lines: Line[];
  clause: string;
  actions: Action[];
  /** It shows only after the part before it is done: on a new page, or in a dialog over that one. */
  appears?: "page" | "dialog";
}

export const click = ({ id }: Element): Action => ({ type: "click", element: id });

export function withState(element: Element, state: ElementState, holds = true): Element {
  const others = (element.states ?? []).filter((each) => each !== state);
  return { ...element, states: holds ? [...others, state] : others };
}

export function grouped(author: Author, line: Line): Line {
  const group = author.id();
  return line.map((element) => ({ ...element, group }));
}

export function heading(author: Author, text = captionOf(author.thing())): Line {
  return [author.element("heading", { text })];
}

/** Something that the instruction is not about. */
export function filler(author: Author): Line[] {
  const text = (): Element =>
    author.element("text", { text: `${capitalised(author.prose(3, 12))}.` });
  const link = (): Element => author.control("link", author.thing());
  const makers: (() => Line[])[] = [
    () => [heading(author)],
    () => [heading(author), [text()]],
    () => [grouped(author, [text(), link()])],
    () => [author.some(1, 5, link)],
    () => [author.some(1, 5, link)],
    () => [author.some(1, 3, () => author.control("button", author.command()))],
    () => [
      [author.element("checkbox", { label: captionOf(author.thing()), states: ["clickable"] })],
    ],
    () => [
      [
        author.element(author.random.pick(["textbox", "searchbox"]), {
          label: captionOf(author.thing()),
          value: "",
          states: ["clickable", "editable"],
        }),
        ...author.some(0, 1, () => author.control("button", author.command())),
      ],
    ],
  ];
  return author.random.pick(makers)();
}

/** Gives the elements boxes, line under line. */
export function laidOut(author: Author, lines: readonly Line[], viewport: Viewport): Screen {
  const { random } = author;
  const size = 11 + random.below(8);
  const margin = 2 + (author.chance(0.5) ? random.below(viewport.width / 3) : 6);
  const gap = 2 + random.below(size);
  let top = gap + random.below(60);
  const elements = lines.flatMap((line) => {
    let [left, bottom] = [margin, top];
    const placed = line.map((element): Element => {
      const isToggle = element.role === "checkbox" || element.role === "radio";
      const letters = element.value === undefined ? (element.text?.length ?? 2) : 20;
      const width = Math.min(viewport.width - margin, isToggle ? 13 : 0.55 * size * letters + 8);
      const height = isToggle
        ? 13
        : size * (element.role === "text" || element.role === "link" ? 1.1 : 1.8);
      if (left > margin && left + width > viewport.width) [left, top] = [margin, bottom];
      const box: Box = [left, top, left + width, top + height];
      [left, bottom] = [left + width + gap, Math.max(bottom, top + height)];
      return withState({ ...element, box }, "offscreen", top > viewport.height);
    });
    top = bottom + gap;
    return placed;
  });
  return { ...viewport, elements };
}

/** The screen once a control has taken an action, if the page does nothing more. */
export function after(screen: Screen, action: Action): Screen {
  const id = "element" in action ? action.element : undefined;
  const target = screen.elements?.find((element) => id !== undefined && element.id === id);
  const elements = screen.elements?.map((element) => {
    const own = withState(element, "focused", element === target && element.role !== "text");
    if (element !== target)
      return target?.role === "radio" && element.role === "radio"
        ? withState(own, "checked", false)
        : own;
    if (action.type === "type" || action.type === "select") return { ...own, value: action.text };
    if (element.role === "radio") return withState(own, "checked");
    if (element.role === "tab") return withState(own, "selected");
    const isToggle = element.role === "checkbox" || element.role === "switch";
    return isToggle ? withState(own, "checked", !element.states?.includes("checked")) : own;
  });
  return { ...screen, elements };
}
