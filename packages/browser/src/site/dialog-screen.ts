import {
  type Box,
  DIALOG_CANCEL,
  DIALOG_MESSAGE,
  DIALOG_OK,
  DIALOG_TEXT,
  type Element,
} from "@tandem/core/gui";
import type { Page, ViewportSize } from "playwright-core";

const LONGEST_MESSAGE = 2_000;
/** The browser shows none of a page's own words before it is left. */
const LEAVING = "Leave this page? What you have entered may not be saved.";
// In pixels.
const WIDTH = 440;
const PADDING = 20;
const LINE = 20;
const CONTROL = 32;
const BUTTON = 80;
const LINE_CHARACTERS = 50;

export interface DialogState {
  /** `alert`, `confirm`, `prompt` or `beforeunload`. */
  type: string;
  message: string;
  /** What a prompt's field holds. */
  value: string;
}

/** A page cannot be read while its dialog is open, so these are the whole screen. */
export function dialogElements(dialog: DialogState, viewport: ViewportSize): Element[] {
  const { type, value } = dialog;
  const message = type === "beforeunload" ? LEAVING : dialog.message.slice(0, LONGEST_MESSAGE);
  const left = Math.max(2 * PADDING, Math.round((viewport.width - WIDTH) / 2));
  const right = viewport.width - left;
  const lines = message.split("\n").map(({ length }) => Math.ceil(length / LINE_CHARACTERS) || 1);
  const height = LINE * lines.reduce((sum, count) => sum + count);
  const fieldTop = 3 * PADDING + Math.min(height, Math.round(viewport.height / 2));
  const buttonTop = type === "prompt" ? fieldTop + CONTROL + PADDING : fieldTop;
  const button = (id: string, text: string, x: number): Element => ({
    id,
    role: "button",
    text,
    states: ["clickable"],
    hints: ["dialog"],
    box: [x, buttonTop, x + BUTTON, buttonTop + CONTROL],
  });
  const text = message.replace(/\s+/g, " ").trim() || undefined;
  const words: Element = {
    id: DIALOG_MESSAGE,
    role: "text",
    text,
    states: [],
    hints: ["dialog", type],
    box: [left, 2 * PADDING, right, fieldTop - PADDING],
  };
  const field: Element = {
    id: DIALOG_TEXT,
    role: "textbox",
    label: text,
    value,
    states: ["clickable", "editable", "focused"],
    hints: ["dialog"],
    box: [left, fieldTop, right, fieldTop + CONTROL],
  };
  const ok = button(DIALOG_OK, "OK", right - BUTTON);
  const cancel = button(DIALOG_CANCEL, "Cancel", right - 2 * BUTTON - PADDING);
  if (type === "alert") return [words, ok];
  return type === "prompt" ? [words, field, ok, cancel] : [words, ok, cancel];
}

const styles: Record<string, string> = {
  text: `line-height: ${LINE}px; overflow-wrap: anywhere`,
  textbox: "border: 1px solid #767676; padding: 0 6px; white-space: pre",
  button: "border: 1px solid #767676; border-radius: 16px; background: #eef; text-align: center",
};

/** A PNG file of a dialog's elements. It is drawn in another context, since `stopped` draws nothing. */
export async function pictureOfDialog(
  elements: readonly Element[],
  viewport: ViewportSize,
  stopped: Page,
): Promise<Uint8Array> {
  const boxes = elements.flatMap(({ box }) => (box ? [box] : []));
  const edge = (side: 0 | 1 | 2 | 3): number[] => boxes.map((box) => box[side]);
  const panel: Box = [
    Math.min(...edge(0)) - PADDING,
    Math.min(...edge(1)) - PADDING,
    Math.max(...edge(2)) + PADDING,
    Math.max(...edge(3)) + PADDING,
  ];
  const parts = elements.map(({ box = panel, role = "", text, value }) =>
    drawn(box, styles[role], text ?? value),
  );
  const browser = stopped.context().browser();
  if (!browser) throw new Error("the browser has gone");
  const page = await browser.newPage({ viewport, javaScriptEnabled: false });
  try {
    await page.setContent(`<body style="background: #888; font: 14px/${CONTROL - 2}px sans-serif">
      ${boxes.length > 0 ? drawn(panel, "background: white; border-radius: 12px") : ""}${parts.join("")}`);
    return await page.screenshot({ caret: "initial" });
  } finally {
    await page.close();
  }
}

function drawn([x1, y1, x2, y2]: Box, style = "", text = ""): string {
  const place = `left: ${x1}px; top: ${y1}px; width: ${x2 - x1}px; height: ${y2 - y1}px`;
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<div style="position: fixed; box-sizing: border-box; overflow: hidden; ${place}; ${style}">${escaped}</div>`;
}
