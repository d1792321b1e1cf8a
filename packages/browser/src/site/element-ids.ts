import type { Action, Element } from "@tandem/core/gui";

/**
 * Each document numbers its elements from 1, and an agent would take them for those that it has
 * already used. So all but the first page of a session put their own number in front: `2:14`.
 */
export class ElementIds {
  private readonly paths: string[] = [];
  private prefix = "";

  /** `path` is where the document was loaded from. */
  published(path: string, elements: Element[]): Element[] {
    if (!this.paths.includes(path)) this.paths.push(path);
    const place = this.paths.indexOf(path);
    this.prefix = place === 0 ? "" : `${place + 1}:`;
    if (place === 0) return elements;
    return elements.map((element) => ({
      ...element,
      id: `${this.prefix}${element.id}`,
      ...(element.group && { group: `${this.prefix}${element.group}` }),
    }));
  }

  /** The id that the document itself uses. Nothing for an element of another page. */
  inPage(id: string): string | undefined {
    return id.startsWith(this.prefix) ? id.slice(this.prefix.length) : undefined;
  }

  publishedAction(action: Action): Action {
    if (!("element" in action) || action.element === undefined) return action;
    return { ...action, element: `${this.prefix}${action.element}` };
  }

  actionInPage(action: Action): Action | undefined {
    if (!("element" in action) || action.element === undefined) return action;
    const element = this.inPage(action.element);
    return element === undefined ? undefined : { ...action, element };
  }
}
