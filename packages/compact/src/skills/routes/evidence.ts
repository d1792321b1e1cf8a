import { hasState } from "@tandem/core/gui";
import { plain } from "../text.ts";
import { holding, isEntry, lastingName, type Page, plainNamesOf } from "./page.ts";

/**
 * Where a screen shows the instruction's values, as `slot:kind`. A step is taken only if the screen
 * shows them where the demonstrations' did: that is how the agent knows that it has the right record
 * open, and that a form holds what it typed.
 */
export function evidenceOn({ screen, elements, values }: Page): Set<string> {
  const facts = values.flatMap((value, slot) => {
    const kinds = elements.flatMap((element) => {
      if (isEntry(element))
        return plain(element.value) === value ? `field ${lastingName(element.label ?? "")}` : [];
      if (!plainNamesOf(element).some((name) => name.includes(value))) return [];
      const isWhole = plainNamesOf(element).includes(value);
      return [
        isWhole ? "whole" : [],
        isWhole && hasState(element, "checked") ? "checked" : [],
        holding(element.text, value) ? "mentioned" : [],
      ].flat();
    });
    if (holding(screen.title, value)) kinds.push("mentioned");
    return kinds.map((kind) => `${slot}:${kind}`);
  });
  return new Set(facts);
}

export const slotShownBy = (fact: string): number => Number.parseInt(fact, 10);
