import { messageOf } from "@tandem/core/common";
import type { Page } from "playwright-core";
import type { DevToolsSession } from "../pipe.ts";

const SHIFT = 8;
/** Meta on a Mac, and Control elsewhere. */
const SHORTCUT = process.platform === "darwin" ? 4 : 2;

interface Key {
  code: string;
  windowsVirtualKeyCode: number;
  modifiers?: number;
}

/** A US keyboard: what each key gives without and with Shift, its name and its number. */
const layout: (readonly [string, string, number])[] = [
  [" ", "Space", 32],
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map(
    (letter, index) => [`${letter.toLowerCase()}${letter}`, `Key${letter}`, 65 + index] as const,
  ),
  ...[...")!@#$%^&*("].map(
    (sign, digit) => [`${digit}${sign}`, `Digit${digit}`, 48 + digit] as const,
  ),
  [";:", "Semicolon", 186],
  ["=+", "Equal", 187],
  [",<", "Comma", 188],
  ["-_", "Minus", 189],
  [".>", "Period", 190],
  ["/?", "Slash", 191],
  ["`~", "Backquote", 192],
  ["[{", "BracketLeft", 219],
  ["\\|", "Backslash", 220],
  ["]}", "BracketRight", 221],
  ["'\"", "Quote", 222],
];
const keys = new Map<string, Key>(
  layout.flatMap(([characters, code, windowsVirtualKeyCode]) =>
    [...characters].map((character, level) => [
      character,
      { code, windowsVirtualKeyCode, modifiers: level * SHIFT },
    ]),
  ),
);
const enter = { key: "Enter", code: "Enter", windowsVirtualKeyCode: 13 };
const backspace = { key: "Backspace", code: "Backspace", windowsVirtualKeyCode: 8 };

/** Real keyboard events. Those of one text are sent together: the browser keeps their order. */
export class Keyboard {
  constructor(
    private readonly session: DevToolsSession,
    private readonly page: Page,
  ) {}

  /** A key press for each character. */
  type(text: string): Promise<unknown> {
    return Promise.all([...text].flatMap((character) => this.strike(character)));
  }

  /** Shift and Enter. */
  breakLine(): Promise<unknown> {
    return Promise.all(this.tap({ ...enter, modifiers: SHIFT }, { text: "\r" }));
  }

  erase(): Promise<unknown> {
    return Promise.all(this.tap(backspace, { commands: ["deleteBackward"] }));
  }

  selectAll(): Promise<unknown> {
    const chord = { key: "a", ...keys.get("a"), modifiers: SHORTCUT };
    return Promise.all(this.tap(chord, { commands: ["selectAll"] }));
  }

  /**
   * Replaces the focused field's contents. Only the last character is a key press, which is what
   * completion lists listen for: the rest arrives at once, as from an input method.
   */
  replaceAtOnce(text: string): Promise<unknown> {
    const characters = [...text];
    const last = characters.pop();
    const commands = last === undefined ? ["selectAll", "deleteBackward"] : ["selectAll"];
    const key = last === undefined ? "Backspace" : "Unidentified";
    const windowsVirtualKeyCode = last === undefined ? 8 : 0;
    const event = { key, windowsVirtualKeyCode };
    return Promise.all([
      this.session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", ...event, commands }),
      characters.length > 0 && this.session.send("Input.insertText", { text: characters.join("") }),
      ...(last === undefined
        ? [this.session.send("Input.dispatchKeyEvent", { type: "keyUp", ...event })]
        : this.strike(last)),
    ]);
  }

  /** Presses a chord such as `Control+a`. Returns a refusal if a key has no such name. */
  async press(chord: string): Promise<string | undefined> {
    const held: string[] = [];
    try {
      // Playwright's own `press` leaves the modifiers down when a later name is wrong.
      for (const key of chord.split(/(?<=[^+])\+/)) {
        await this.page.keyboard.down(key);
        held.unshift(key);
      }
      return undefined;
    } catch (error) {
      if (!messageOf(error).includes("Unknown key")) throw error;
      return `There is no key ${JSON.stringify(chord)}`;
    } finally {
      for (const key of held) await this.page.keyboard.up(key);
    }
  }

  private strike(character: string): Promise<unknown>[] {
    if (character === "\n") return this.tap(enter, { text: "\r" });
    // The key would move the focus.
    if (character === "\t") return [this.session.send("Input.insertText", { text: character })];
    return this.tap({ key: character, ...keys.get(character) }, { text: character });
  }

  /** A Mac edits by `commands`, and not by the key alone. */
  private tap(key: object, effect: { text: string } | { commands: string[] }): Promise<unknown>[] {
    const type = "text" in effect ? "keyDown" : "rawKeyDown";
    return [
      this.session.send("Input.dispatchKeyEvent", { type, ...key, ...effect }),
      this.session.send("Input.dispatchKeyEvent", { type: "keyUp", ...key }),
    ];
  }
}
