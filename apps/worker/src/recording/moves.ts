import {
  dialogElements,
  ElementIds,
  gestureSchema,
  hidePasswords,
  VIEWPORT,
} from "@tandem/browser";
import {
  type Action,
  DIALOG_CANCEL,
  DIALOG_OK,
  DIALOG_TEXT,
  type Element,
  elementOf,
  placeOf,
  type Screen,
} from "@tandem/core/gui";
import type { Move } from "@tandem/core/learning";
import { FieldHistory } from "./fields.ts";

export interface RecordedMove extends Move {
  /** What the pointer crossed before it, the latest first. One of them may have opened a menu. */
  hovered: Element[];
  /** It typed into a password field. */
  isSecret?: boolean;
  /** The names of the files that it uploaded. */
  files?: string[];
}

export interface AnsweredDialog {
  type: string;
  message: string;
  /** What a prompt's field held at first, and in the end. */
  suggested: string;
  entered: string;
  isAccepted: boolean;
}

/** The moves that a person makes in a session's windows, as they come. */
export class Moves {
  readonly all: RecordedMove[] = [];
  readonly fields = new FieldHistory();
  /** The last screen of a page, and what the pointer had crossed on it. */
  latest: { screen: Screen; hovered: Element[] } = { screen: VIEWPORT, hovered: [] };
  /** A page has said that it closes its own window. */
  private isClosing = false;
  /** How many of the last moves answer dialogs, of which a page knows nothing. */
  private answers = 0;
  private readonly ids = new ElementIds();

  /** Takes what the recorder's page tells. */
  addGesture(json: string): void {
    const {
      actions,
      replaces,
      elements,
      hovered = [],
      page,
      isSecret,
      files,
      closes,
    } = gestureSchema.parse(JSON.parse(json));
    this.isClosing ||= closes === true;
    const end = this.all.length - (replaces > 0 ? this.answers : 0);
    const start = Math.max(0, end - replaces);
    if (elements && page) {
      const listed = this.ids.published(
        page.loadedFrom,
        hidePasswords(elements, () => false),
      );
      const crossed = hovered.flatMap(
        (id) => listed[elements.findIndex((each) => each.id === id)] ?? [],
      );
      // Without its query, which may hold a password.
      this.see({ url: page.loadedFrom, title: page.title, ...VIEWPORT, elements: listed }, crossed);
    }
    const { screen, hovered: crossed } =
      (!elements && replaces > 0 && this.all[start]) || this.latest;
    const moves = actions.map((action) => ({
      ...moveOn(screen, this.ids.publishedAction(action)),
      hovered: crossed,
      files,
      isSecret: isSecret && action.type === "type",
    }));
    this.all.splice(start, end - start, ...moves);
    if (replaces === 0 && moves.length > 0) this.answers = 0;
  }

  addDialog({ type, message, suggested, entered, isAccepted }: AnsweredDialog): void {
    const add = (value: string, action: Action): void => {
      const elements = dialogElements({ type, message, value }, VIEWPORT);
      this.all.push({ ...moveOn({ ...VIEWPORT, elements }, action), hovered: [] });
      this.answers++;
    };
    const types = type === "prompt" && isAccepted && entered !== suggested;
    if (types) add(suggested, { type: "type", element: DIALOG_TEXT, text: entered });
    const element = isAccepted || type === "alert" ? DIALOG_OK : DIALOG_CANCEL;
    add(types ? entered : suggested, { type: "click", element });
  }

  /** For what is done in the browser's own parts, such as its address bar. */
  add(action: Action, screen = this.latest.screen, place = this.all.length): void {
    this.all.splice(place, 0, { screen, action, hovered: [] });
    this.answers = 0;
  }

  /** An agent closes a pop-up by going back. */
  noteClosedWindow(): void {
    if (!this.isClosing) this.add({ type: "back" });
    this.isClosing = false;
  }

  private see(screen: Screen, hovered: Element[]): void {
    this.latest = { screen, hovered };
    this.fields.note(screen);
  }
}

function moveOn(screen: Screen, action: Action): Move {
  const target = "element" in action ? elementOf(action, screen.elements ?? []) : undefined;
  return { screen, action: { ...action, ...(target && placeOf(target)) } };
}
