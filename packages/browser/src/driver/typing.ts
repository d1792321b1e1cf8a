import { z } from "zod";
import type { FrameRuntime } from "./frames.ts";
import type { Keyboard } from "./keyboard.ts";
import { type FieldPart, type FieldState, fieldStateSchema } from "./protocol.ts";

/** The keys of a long text that are left after this go without pauses. */
const PACED_MS = 5_000;

/** Types as a person does: the page has time to move the caret or the focus after each key. */
export class Typist {
  constructor(
    private readonly keyboard: Keyboard,
    /** Of the frame that has the field. */
    private readonly runtime: FrameRuntime,
    private readonly interrupted: AbortSignal,
  ) {}

  /** Replaces the contents of the field that was just pressed. False if there is no such field. */
  async replace(text: string): Promise<boolean> {
    const field = await this.clear();
    if (!field) return false;
    const characters = [...text.replaceAll("\r\n", "\n")];
    await this.strike(characters, (character, index) => {
      if (index === 0 && field.contents && /[\p{L}\p{N}]/u.test(character))
        return this.typeOver(field.contents, character);
      if (character !== "\n" || index === characters.length - 1)
        return this.keyboard.type(character);
      // Enter would send a form or a message that is only half written.
      return field.isOneLine ? this.keyboard.type(" ") : this.keyboard.breakLine();
    });
    return true;
  }

  /** Types at the caret. */
  add(text: string): Promise<void> {
    return this.strike([...text], (character) => this.keyboard.type(character));
  }

  private async strike(
    characters: string[],
    press: (character: string, index: number) => Promise<unknown>,
  ): Promise<void> {
    const end = performance.now() + PACED_MS;
    const unpaced: Promise<unknown>[] = [];
    for (const [index, character] of characters.entries()) {
      if (performance.now() > end) {
        unpaced.push(press(character, index));
        continue;
      }
      if (index > 0 && !(await this.runtime.keepUp())) return;
      this.interrupted.throwIfAborted();
      await press(character, index);
    }
    await Promise.all(unpaced);
  }

  /** A field that guards a prefix loses a key that is typed over it, and takes it at its end. */
  private async typeOver(kept: string, character: string): Promise<void> {
    await this.keyboard.type(character);
    if (kept === character || !(await this.runtime.keepUp())) return;
    const asking = `__tandem.targets.hasLostKey(${JSON.stringify(kept)})`;
    const isLost = await this.runtime.evaluate(asking, z.boolean());
    this.interrupted.throwIfAborted();
    if (isLost) await this.keyboard.type(character);
  }

  /** What a field will not give up, such as a prefix, is left selected. */
  private async clear(): Promise<FieldState> {
    const field = await this.erase("all");
    if (!field?.contents || !field.isOneLine) return field;
    return (await this.erase("end")) && this.select("all");
  }

  /** A mask may drop one character for each Backspace, whatever is selected. */
  private async erase(part: FieldPart): Promise<FieldState> {
    let field = await this.select(part);
    for (let left = field?.contents.length ?? 0; field?.contents && left > 0; left--) {
      const before = field.contents;
      await this.keyboard.erase();
      field = await this.select(part);
      if (field?.contents === before) break;
    }
    return field;
  }

  private async select(part: FieldPart): Promise<FieldState> {
    if (!(await this.runtime.keepUp())) return null;
    const field = await this.runtime.evaluate(
      `__tandem.targets.selectField("${part}")`,
      fieldStateSchema,
    );
    this.interrupted.throwIfAborted();
    if (field?.selectsByKeys) {
      await this.keyboard.selectAll();
      await this.runtime.keepUp();
    }
    return field;
  }
}
