import { HIDDEN_PASSWORD } from "@tandem/browser";
import { type Element, hasState, nameElement, type Screen } from "@tandem/core/gui";

/** A button may be one that stays pressed. */
const TOGGLES = /^(button|(menuitem)?(checkbox|radio)|switch)$/;

function contentsOf(element: Element): string | undefined {
  if (element.value !== undefined || !TOGGLES.test(element.role ?? "")) return element.value;
  return hasState(element, "checked") ? "on" : "off";
}

/** A screen's fields, by a key that is the same in another visit. */
function fieldsOf({ elements = [] }: Screen): Map<string, Element> {
  const counts = new Map<string, number>();
  const fields = new Map<string, Element>();
  for (const element of elements.filter((each) => contentsOf(each) !== undefined)) {
    const looks = JSON.stringify([element.role, element.label ?? element.text]);
    counts.set(looks, (counts.get(looks) ?? 0) + 1);
    fields.set(`${looks} ${counts.get(looks)}`, element);
  }
  return fields;
}

const pathOf = ({ url = "" }: Screen): string => url.replace(/[?#].*/, "");

/**
 * What each field held when it was first seen. Only a field that has changed since is held against
 * a replay: a page may fill the others with the time, or with what the last episode saved.
 */
export class FieldHistory {
  private readonly first = new Map<string, string | undefined>();

  note(screen: Screen): void {
    for (const [key, field] of fieldsOf(screen)) {
      const place = `${pathOf(screen)} ${key}`;
      if (!this.first.has(place)) this.first.set(place, contentsOf(field));
    }
  }

  /** The first field that a replay left otherwise, in words. `except` is about to be filled anew. */
  difference(recorded: Screen, replayed: Screen, except?: Element): string | undefined {
    const twins = fieldsOf(replayed);
    for (const [key, field] of fieldsOf(recorded)) {
      const [place, twin] = [`${pathOf(recorded)} ${key}`, twins.get(key)];
      const [wanted, found] = [contentsOf(field), twin && contentsOf(twin)];
      const isUntouched = !this.first.has(place) || this.first.get(place) === wanted;
      if (!twin || field === except || isUntouched || wanted === HIDDEN_PASSWORD) continue;
      if (wanted !== found)
        return `${nameElement(field)} held ${JSON.stringify(wanted)}, and in the replay ${JSON.stringify(found)}`;
    }
    return undefined;
  }
}
