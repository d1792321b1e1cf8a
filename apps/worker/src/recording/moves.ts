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
  /** Its screen is only that of a frame of another origin. */
  isFramed?: boolean;
}

/** A screen, and what the pointer had crossed on it. */
type Sight = Pick<RecordedMove, "screen" | "hovered">;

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
  /** The last sight of a page. */
  latest: Sight = { screen: VIEWPORT, hovered: [] };
  /** The same for each frame of another origin, by its address. */
  private readonly frames = new Map<string, Sight>();
  /** The first thing that was done and that no action stands for. */
  unrecordable?: string;
  /** The frame of another origin in which the last move was made. */
  private lastFrame?: string;
  /** A page has said that it closes its own window. */
  private isClosing = false;
  /** How many of the last moves answer dialogs, of which a page knows nothing. */
  private answers = 0;
  private readonly ids = new ElementIds();

  /** Takes what the recorder's page tells. */
  addGesture(json: string): void {
    const gesture = gestureSchema.parse(JSON.parse(json));
    const { actions, elements, hovered = [], page, isSecret, files, isFramed } = gesture;
    this.isClosing ||= gesture.closes === true;
    this.unrecordable ??= gesture.unrecordable;
    const frame = isFramed ? page?.loadedFrom : undefined;
    // A frame knows nothing of what has been done outside it since.
    const replaces = frame === this.lastFrame ? gesture.replaces : 0;
    if (actions.length > 0) this.lastFrame = frame;
    const ids = frame ? new ElementIds() : this.ids;
    const end = this.all.length - (replaces > 0 ? this.answers : 0);
    const start = Math.max(0, end - replaces);
    if (elements && page) {
      const listed = ids.published(
        page.loadedFrom,
        hidePasswords(elements, () => false),
      );
      const crossed = hovered.flatMap(
        (id) => listed[elements.findIndex((each) => each.id === id)] ?? [],
      );
      // Without its query, which may hold a password.
      const screen = { url: page.loadedFrom, title: page.title, ...VIEWPORT, elements: listed };
      this.see({ screen, hovered: crossed }, frame);
    }
    const latest = (frame && this.frames.get(frame)) || this.latest;
    const { screen, hovered: crossed } = (!elements && replaces > 0 && this.all[start]) || latest;
    const moves = actions.map((action) => ({
      ...moveOn(screen, ids.publishedAction(action)),
      hovered: crossed,
      files,
      isFramed,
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

  private see(sight: Sight, frame?: string): void {
    if (frame) this.frames.set(frame, sight);
    else this.latest = sight;
    this.fields.note(sight.screen);
  }
}

function moveOn(screen: Screen, action: Action): Move {
  const target = "element" in action ? elementOf(action, screen.elements ?? []) : undefined;
  return { screen, action: { ...action, ...(target && placeOf(target)) } };
}
