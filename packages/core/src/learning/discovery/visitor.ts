import type { Fields } from "../../common/index.ts";
import {
  EnvironmentError,
  type HeldWrite,
  PageError,
  type Sandbox,
} from "../../environments/index.ts";
import { type Action, type Element, placeOf, type Screen } from "../../gui/index.ts";
import { isTextField, madeUpFor, suggests } from "./forms.ts";
import { isSearch, type Locator, locate } from "./locator.ts";
import { type Edge, type Fill, type Node, routeTo } from "./tree.ts";

/** Most names have it, so it brings up many suggestions. */
const COMMON_LETTER = "e";

/** A control was not where it had been, or the page refused it. */
export class Lost extends Error {}

/** The key that sends what was typed into a field. Enter would send a longer form half empty. */
export function commitKeyOf({ from, target }: Edge): "Enter" | "Tab" {
  const fields = from.edges.filter(isTextField);
  return fields.length <= 1 || isSearch(target) ? "Enter" : "Tab";
}

/** Walks routes in one copy of an app, and counts its steps. */
export class Visitor {
  screen: Screen = {};
  steps = 0;
  /** Where it stands, if that is known. */
  node?: Node;
  /** It has changed data or a field since the last reset. */
  isDirty = false;
  private writes: HeldWrite[] = [];

  constructor(private readonly sandbox: Sandbox) {}

  /** Throws `Lost` if an action has broken the app. */
  readState(): Promise<Fields | undefined> {
    return this.sandbox.readState().catch((error: unknown) => {
      throw error instanceof EnvironmentError ? new Lost(error.message) : error;
    });
  }

  /** Those that the page has sent since the last call. */
  takeWrites(): HeldWrite[] {
    return this.writes.splice(0);
  }

  async reset(): Promise<void> {
    this.steps++;
    this.node = undefined;
    this.isDirty = false;
    // One slow page load must not cost all that was found.
    this.screen = await this.sandbox
      .reset()
      .catch((error: unknown) =>
        error instanceof PageError ? this.sandbox.reset() : Promise.reject(error),
      );
  }

  /** After a change, only another field or switch is tried without a reset. */
  isAt({ from, target, isRecord }: Edge): boolean {
    const isHarmless =
      !["button", "link"].includes(target.role) && !isRecord && from.parent !== undefined;
    return this.node === from && (!this.isDirty || isHarmless);
  }

  /** Throws `Lost`. */
  async approach(edge: Edge): Promise<void> {
    if (this.isAt(edge)) return;
    const route = routeTo(edge.from);
    const next = this.isDirty ? -1 : route.findIndex(({ from }) => from === this.node);
    if (next < 0) await this.reset();
    this.node = undefined;
    for (const step of route.slice(Math.max(next, 0))) {
      await this.fill(step.outcome?.fills ?? []);
      await this.use(step);
    }
  }

  /** Gives what the fields took. */
  async fill(fills: readonly Fill[]): Promise<Fill[]> {
    const done: Fill[] = [];
    for (const [place, fill] of fills.entries()) {
      const { field, option } = fill;
      try {
        if (field.kind === "text") {
          const text = await this.type(field.target, [
            fill.text,
            ...madeUpFor(field.edge, place).slice(1),
          ]);
          done.push({ ...fill, text });
          continue;
        }
        if (field.kind !== "list") await this.use({ ...field.edge, target: field.target });
        if (option) await this.use(option);
        if (field.mover) await this.click(field.mover);
        done.push(fill);
      } catch (error) {
        // One choice may hide another field.
        if (!(error instanceof Lost)) throw error;
      }
    }
    return done;
  }

  /** Throws `Lost`. `texts` are for a text field, which gets the first that it takes. */
  async use(edge: Edge, texts = madeUpFor(edge, 0)): Promise<string | undefined> {
    const { type, target, option = "" } = edge;
    if (type === "click") return this.click(target);
    if (type === "select") return this.act({ type, text: option, ...placeOf(this.find(target)) });
    if (suggests(edge))
      return this.act({ type, text: COMMON_LETTER, ...placeOf(this.find(target)) });
    const text = await this.type(target, texts);
    await this.act({ type: "key", keys: commitKeyOf(edge) });
    return text;
  }

  async act(action: Action): Promise<undefined> {
    this.steps++;
    const { screen, refusal, writes } = await this.sandbox.step(action);
    this.screen = screen;
    this.writes.push(...writes);
    if (refusal) throw new Lost(refusal);
  }

  private find(target: Locator): Element {
    const element = locate(target, this.screen);
    if (!element) throw new Lost(`The page has no ${target.role} "${target.name}"`);
    return element;
  }

  private click(target: Locator): Promise<undefined> {
    return this.act({ type: "click", ...placeOf(this.find(target)) });
  }

  private async type(target: Locator, texts: readonly string[]): Promise<string> {
    for (const text of texts) {
      const action = { type: "type", text, ...placeOf(this.find(target)) } as const;
      const isTaken = await this.act(action).then(
        () => locate(target, this.screen)?.value !== "",
        (error: unknown) => (error instanceof Lost ? false : Promise.reject(error)),
      );
      if (isTaken) return text;
    }
    throw new Lost(`The field "${target.name}" takes none of the texts`);
  }
}
