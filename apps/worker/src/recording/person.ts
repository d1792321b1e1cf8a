import { createInterface } from "node:readline/promises";
import { pathToFileURL } from "node:url";
import { InputError, messageOf } from "@tandem/core/common";
import type { Dialog, Page } from "playwright-core";

export interface Brief {
  task: string;
  instruction: string;
  /** What the seed drew, by placeholder. */
  values: Record<string, string>;
  /** The path of each of the suite's files, by name. */
  files: Record<string, string>;
}

/** Whoever works the recorder's window. */
export interface Person {
  /** Resolves once signed in. */
  signIn(page: Page): Promise<void>;
  /** Resolves on giving up, or on having nothing more to do. `over` aborts when the episode is. */
  demonstrate(page: Page, brief: Brief, over: AbortSignal): Promise<void>;
  /** Told of each dialog during an episode. */
  meetDialog(dialog: Dialog): void;
}

/** A script has this long to answer a dialog itself. */
const ANSWER_MS = 1_000;

export function say(message: string): void {
  process.stderr.write(`${message}\n`);
}

/** Waits for Enter. Ctrl-C stays the terminal's to send. */
async function prompt(question: string, signal?: AbortSignal): Promise<void> {
  say(question);
  const lines = createInterface({ input: process.stdin, terminal: false });
  try {
    await lines.question("", { signal });
  } finally {
    lines.close();
  }
}

export const personAtTerminal: Person = {
  signIn: () => prompt("Sign in in the browser's window, then press Enter here."),
  demonstrate(_page, { files }, over) {
    for (const path of Object.values(files)) say(`You may upload ${path}`);
    return prompt("Do that in the browser's window. To skip it, press Enter here.", over);
  },
  // It is on their screen.
  meetDialog: () => undefined,
};

/** A module that exports `signIn(page)`, `demonstrate(page, brief)` or both. */
export async function scriptedPerson(path: string): Promise<Person> {
  const script: Record<string, unknown> = await import(pathToFileURL(path).href).catch((error) => {
    throw InputError.at(path, `cannot be loaded: ${messageOf(error)}`);
  });
  return personOf(script, path);
}

export function personOf(script: Record<string, unknown>, path: string): Person {
  const call = async (name: "signIn" | "demonstrate", ...given: unknown[]): Promise<void> => {
    const exported = script[name];
    if (typeof exported !== "function") throw InputError.at(path, `exports no function ${name}.`);
    await exported(...given);
  };
  return {
    signIn: (page) => call("signIn", page),
    demonstrate: (page, brief) => call("demonstrate", page, brief),
    meetDialog(dialog) {
      // This fails when it has been answered already.
      setTimeout(() => dialog.accept(dialog.defaultValue()).catch(() => undefined), ANSWER_MS);
    },
  };
}
