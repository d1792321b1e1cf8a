import type { Action, Element as ScreenElement } from "@tandem/core/gui";
import { contentsOf, optionText } from "./describe.ts";
import { is } from "./dom.ts";
import { isField, isToggle, takesText } from "./roles.ts";

export function isFileInput(node: Element): boolean {
  return is(node, "input") && node.type === "file";
}

export function holdsValue(node: Element): boolean {
  return is(node, "select") || isFileInput(node) || (isField(node) && takesText(node));
}

interface Contents {
  value?: string;
  chosen: HTMLOptionElement[];
}

/** What a field held when its page was loaded. */
function defaultsOf(node: Element): Contents {
  if (!is(node, "select"))
    return {
      value: is(node, "input") || is(node, "textarea") ? node.defaultValue : "",
      chosen: [],
    };
  const marked = [...node.options].filter((option) => option.defaultSelected);
  const chosen = marked.length > 0 || node.multiple ? marked : [...node.options].slice(0, 1);
  return { value: chosen.map(optionText).join(", "), chosen };
}

/** Turns the changes of fields into actions, for which it must know what each held before. */
export class Entries {
  private readonly known = new WeakMap<Element, Contents>();

  note(node: Element): void {
    const chosen = is(node, "select") ? [...node.selectedOptions] : [];
    this.known.set(node, { value: contentsOf(node), chosen });
  }

  /** Since it was last noted, to something other than nothing. */
  hasChanged(node: Element): boolean {
    const value = contentsOf(node);
    return !!value && value !== this.known.get(node)?.value;
  }

  /** A screen that was read after a field changed, with what the field held before. */
  asBefore(node: Element, id: string, elements: ScreenElement[]): ScreenElement[] {
    if (isToggle(node)) return elements;
    const { value } = this.known.get(node) ?? defaultsOf(node);
    return elements.map((element) => (element.id === id ? { ...element, value } : element));
  }

  /** The actions that make the field's latest change. */
  actionsFor(node: Element, element: string | undefined): Action[] {
    const { chosen } = this.known.get(node) ?? defaultsOf(node);
    this.note(node);
    if (isToggle(node)) return [{ type: "click", element }];
    if (!is(node, "select")) return [{ type: "type", element, text: contentsOf(node) ?? "" }];
    return [...node.selectedOptions]
      .filter((option) => !node.multiple || !chosen.includes(option))
      .map((option) => ({ type: "select", element, text: optionText(option) }));
  }
}
