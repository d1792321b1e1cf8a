import type { Element } from "./screen.ts";

// The ids on the screen of an alert, a confirm or a prompt.
export const DIALOG_MESSAGE = "dialog-message";
export const DIALOG_TEXT = "dialog-text";
export const DIALOG_OK = "dialog-ok";
export const DIALOG_CANCEL = "dialog-cancel";

export function isBrowserDialog(elements: readonly Element[]): boolean {
  return elements.some(({ id }) => id === DIALOG_OK);
}
