import { messageOf } from "@tandem/core/common";
import type { Page } from "playwright-core";
import type { DevToolsSession } from "../pipe.ts";

/** The characters of a US keyboard's other keys, by key code. */
const keyCodes: readonly (readonly [string, number])[] = [
  [" ", 32],
  ...[..."0)1!2@3#4$5%6^7&8*9("].map((key, index) => [key, 48 + (index >> 1)] as const),
  ...[...";:=+,<-_.>/?`~"].map((key, index) => [key, 186 + (index >> 1)] as const),
  ...[..."[{\\|]}'\""].map((key, index) => [key, 219 + (index >> 1)] as const),
];
const keyCodeOf = new Map(keyCodes);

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

  /**
   * Replaces the focused field's contents. Only the last character is a key press, which is what
   * completion lists listen for: the rest arrives at once, as from an input method.
   */
  replace(text: string): Promise<unknown> {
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
    const isEnter = character === "\n";
    const letter = /^[a-z]$/i.test(character) ? character.toUpperCase().charCodeAt(0) : undefined;
    const event = {
      key: isEnter ? "Enter" : character,
      windowsVirtualKeyCode: isEnter ? 13 : (letter ?? keyCodeOf.get(character)),
    };
    const text = isEnter ? "\r" : character;
    return [
      this.session.send("Input.dispatchKeyEvent", { type: "keyDown", ...event, text }),
      this.session.send("Input.dispatchKeyEvent", { type: "keyUp", ...event }),
    ];
  }
}
