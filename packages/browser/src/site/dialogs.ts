import { excerptOf } from "@tandem/core/environments";
import {
  type Action,
  DIALOG_CANCEL,
  DIALOG_OK,
  DIALOG_TEXT,
  type Element,
  elementAt,
} from "@tandem/core/gui";
import type { Dialog, ViewportSize } from "playwright-core";
import { succeedsWithin } from "../deadline.ts";
import type { Refusal } from "../driver/actions.ts";
import { TAKES_NO_TEXT } from "../driver/refusals.ts";
import { dialogElements } from "./dialog-screen.ts";
import type { WriteHold } from "./write-hold.ts";

const ANSWER_MS = 3_000;
const ANSWER_FIRST = "A dialog is open, and must be answered first";

interface OpenDialog {
  dialog: Dialog;
  value: string;
  /** A prompt's suggestion is selected, so the first key replaces it. */
  isEdited?: boolean;
  /** It has been on a screen. An action that was chosen before that is not meant for it. */
  isShown?: boolean;
}

/** The dialogs that a session's pages have open, and an agent's answers to them. */
export class Dialogs {
  private open: OpenDialog[] = [];
  private readonly waiting = new Set<() => void>();

  constructor(
    private readonly viewport: ViewportSize,
    private readonly hold: WriteHold | undefined,
  ) {}

  get isOpen(): boolean {
    return this.open.length > 0;
  }

  add(dialog: Dialog): void {
    this.open.push({ dialog, value: dialog.defaultValue() });
    for (const wake of this.waiting) wake();
  }

  remove(closed: Dialog): void {
    this.open = this.open.filter(({ dialog }) => dialog !== closed);
  }

  /** A dialog stops its page, and all calls to it. Nothing if one is open, or opens first. */
  async unlessOpen<T>(call: () => Promise<T>): Promise<T | undefined> {
    if (this.isOpen) return undefined;
    let wake: (() => void) | undefined;
    try {
      return await new Promise<T | undefined>((resolve, reject) => {
        wake = () => resolve(undefined);
        this.waiting.add(wake);
        call().then(resolve, reject);
      });
    } finally {
      if (wake) this.waiting.delete(wake);
    }
  }

  /** The screen of the first one. */
  show(): Element[] | undefined {
    const [first] = this.open;
    if (!first) return undefined;
    first.isShown = true;
    return this.elementsOf(first);
  }

  async act(action: Action): Promise<Refusal> {
    const [first] = this.open;
    if (!first?.isShown) return ANSWER_FIRST;
    if (action.type === "key" && /^(Enter|Escape)$/.test(action.keys))
      return this.answer(first, action.keys === "Enter");
    if (action.type !== "click" && action.type !== "type") return ANSWER_FIRST;

    const elements = this.elementsOf(first);
    const { point, element = point && (elementAt(elements, point)?.id ?? "") } = action;
    if (element !== undefined && !elements.some(({ id }) => id === element)) return ANSWER_FIRST;
    if (action.type !== "type") {
      const isButton = element === DIALOG_OK || element === DIALOG_CANCEL;
      return isButton ? this.answer(first, element === DIALOG_OK) : undefined;
    }
    if (first.dialog.type() !== "prompt" || (element ?? DIALOG_TEXT) !== DIALOG_TEXT)
      return TAKES_NO_TEXT;
    const kept = element === undefined && first.isEdited ? first.value : "";
    first.value = `${kept}${action.text.replace(/\n$/, "")}`;
    first.isEdited = true;
    return action.text.endsWith("\n") ? this.answer(first, true) : undefined;
  }

  private elementsOf({ dialog, value }: OpenDialog): Element[] {
    return dialogElements({ type: dialog.type(), message: dialog.message(), value }, this.viewport);
  }

  /** An answer fails only when its page has gone. Accepting a confirm is a write. */
  private async answer({ dialog, value }: OpenDialog, accepts: boolean): Promise<undefined> {
    this.remove(dialog);
    if (accepts && this.hold && !this.hold.letsAllPass && dialog.type() === "confirm") {
      const url = excerptOf(dialog.page()?.url() ?? "");
      this.hold.add({
        write: { kind: "confirm", url, message: excerptOf(dialog.message()) },
        send: () => dialog.accept(),
        cancel: () => void succeedsWithin(ANSWER_MS, dialog.dismiss()),
      });
    } else {
      await succeedsWithin(ANSWER_MS, accepts ? dialog.accept(value) : dialog.dismiss());
    }
  }
}

/** With what a prompt suggests. This fails only when its page has gone. */
export function acceptDialog(dialog: Dialog): void {
  void succeedsWithin(ANSWER_MS, dialog.accept(dialog.defaultValue()));
}
