import { createInterface } from "node:readline/promises";
import { pathToFileURL } from "node:url";
import { InputError, messageOf } from "@tandem/core/common";
import type { Finish } from "@tandem/core/gui";
import type { Dialog, Page } from "playwright-core";
import { z } from "zod";

export interface Brief {
  task: string;
  instruction: string;
  /** What the seed drew, by placeholder. */
  values: Record<string, string>;
  /** The path of each of the suite's files, by name. */
  files: Record<string, string>;
  /** The task may ask a question, or be impossible. */
  mayFinish: boolean;
}

/** Whoever works the recorder's window. */
export interface Person {
  /** Resolves once signed in. */
  signIn(page: Page): Promise<void>;
  /** Resolves on having nothing more to do, with an answer or on giving up. `over` aborts when the episode is. */
  demonstrate(page: Page, brief: Brief, over: AbortSignal): Promise<Finish | undefined>;
  /** Told of each dialog during an episode. */
  meetDialog(dialog: Dialog): void;
}

/** A script has this long to answer a dialog itself. */
const ANSWER_MS = 1_000;

export function say(message: string): void {
  process.stderr.write(`${message}\n`);
}

/** Waits for a line. Ctrl-C stays the terminal's to send. */
async function prompt(question: string, signal?: AbortSignal): Promise<string> {
  say(question);
  const lines = createInterface({ input: process.stdin, terminal: false });
  try {
    return (await lines.question("", { signal })).trim();
  } finally {
    lines.close();
  }
}

const GIVE_UP: Finish = { type: "finish", status: "impossible" };
const answering = (text: string): Finish => ({ type: "finish", status: "done", text });

export const personAtTerminal: Person = {
  async signIn() {
    await prompt("Sign in in the browser's window, then press Enter here.");
  },
  async demonstrate(_page, { files, mayFinish }, over) {
    for (const path of Object.values(files)) say(`You may upload ${path}`);
    if (mayFinish)
      say('If it asks a question, type the answer here. If it cannot be done, type "give up".');
    const line = await prompt(
      "Do that in the browser's window. To skip it, press Enter here.",
      over,
    );
    if (!mayFinish || line === "") return undefined;
    return /^give up$/i.test(line) ? GIVE_UP : answering(line);
  },
  // It is on their screen.
  meetDialog: () => undefined,
};

const returnedSchema = z.union([
  z.object({ giveUp: z.literal(true) }).transform(() => GIVE_UP),
  z
    .object({ answer: z.union([z.string(), z.number()]) })
    .transform(({ answer }) => answering(String(answer))),
]);

/** A module that exports `signIn(page)`, `demonstrate(page, brief)` or both. */
export async function scriptedPerson(path: string): Promise<Person> {
  const script: Record<string, unknown> = await import(pathToFileURL(path).href).catch((error) => {
    throw InputError.at(path, `cannot be loaded: ${messageOf(error)}`);
  });
  return personOf(script, path);
}

export function personOf(script: Record<string, unknown>, path: string): Person {
  const call = async (name: "signIn" | "demonstrate", ...given: unknown[]): Promise<unknown> => {
    const exported = script[name];
    if (typeof exported !== "function") throw InputError.at(path, `exports no function ${name}.`);
    return exported(...given);
  };
  return {
    async signIn(page) {
      await call("signIn", page);
    },
    demonstrate: async (page, brief) =>
      returnedSchema.safeParse(await call("demonstrate", page, brief)).data,
    meetDialog(dialog) {
      // This fails when it has been answered already.
      setTimeout(() => dialog.accept(dialog.defaultValue()).catch(() => undefined), ANSWER_MS);
    },
  };
}
