import { setTimeout as sleep } from "node:timers/promises";
import {
  ElementIds,
  gestureSchema,
  hidePasswords,
  type SiteSession,
  VIEWPORT,
} from "@tandem/browser";
import { FULL_REWARD, type TaskInstance } from "@tandem/core/environments";
import { elementOf, placeOf } from "@tandem/core/gui";
import type { Move, Route } from "@tandem/core/learning";
import { z } from "zod";
import { openTask } from "../environments/site/environment.ts";
import type { Person } from "./person.ts";

const POLL_MS = 250;

const callSchema = z.object({ payload: z.string() });

/** The moves that a person makes in a session's window, as they come. */
class Moves {
  readonly all: Move[] = [];
  /** Those that typed into a password field. */
  readonly secret = new WeakSet<Move>();
  private readonly ids = new ElementIds();

  add(json: string): void {
    const {
      action,
      replaces,
      elements,
      page = "",
      isSecret,
    } = gestureSchema.parse(JSON.parse(json));
    const [replaced] = this.all.splice(Math.max(0, this.all.length - replaces), replaces);
    const screen = elements
      ? {
          ...VIEWPORT,
          elements: this.ids.published(
            page,
            hidePasswords(elements, () => false),
          ),
        }
      : replaced?.screen;
    if (!screen) return;
    const target = elementOf(this.ids.publishedAction(action), screen.elements ?? []);
    const move = { screen, action: { ...action, ...(target && placeOf(target)) } };
    if (isSecret && action.type === "type") this.secret.add(move);
    this.all.push(move);
  }
}

/** Watches a person do a task, until its check passes. Returns the route, or why there is none. */
export async function capture(
  session: SiteSession,
  person: Person,
  { task, name, seed }: { task: string; name: string; seed: number },
  instance: TaskInstance,
): Promise<Route | string> {
  const { instruction, values, check } = instance;
  const { page, session: devtools } = session.tab;
  const moves = new Moves();
  devtools.on("Runtime.bindingCalled", (call) => moves.add(callSchema.parse(call).payload));
  await devtools.send("Runtime.enable");
  await devtools.send("Runtime.addBinding", { name: "__tandemGesture" });
  await page.addInitScript(`window.__tandemInstruction = ${JSON.stringify(instruction)}`);
  let finalScreen = await openTask(session, instance);

  const over = new AbortController();
  const done = person.demonstrate(page, { task: name, instruction, values }, over.signal);
  try {
    for (let isDone = false; !session.passes(check); ) {
      if (isDone) return "its check never passed";
      isDone = await Promise.race([done.then(() => true), sleep(POLL_MS, false)]);
      finalScreen = await session.read();
    }
  } finally {
    over.abort();
  }

  if (moves.all.length === 0) return "no action was seen";
  const leaks = ({ action }: Move): boolean =>
    action.type === "type" && !instruction.includes(action.text);
  if (moves.all.some((move) => moves.secret.has(move) && leaks(move)))
    return "a password was typed that is not in the instruction, and no dataset may hold it";
  return { task, seed, instruction, moves: moves.all, finalScreen, reward: FULL_REWARD };
}
