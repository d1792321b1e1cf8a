import type { Cause } from "@tandem/core/scoring";

interface Words {
  name: string;
  help: string;
  /** In place of `help`, for a live episode. */
  live?: string;
}

const words: Record<Cause, Words> = {
  "wrong-type": {
    name: "Wrong type",
    help: "Another kind of action than the recorded one.",
    live: "Another kind of action than a solved episode took there.",
  },
  "wrong-place": {
    name: "Wrong place",
    help: "The right kind of action, off the target.",
    live: "It aimed elsewhere than a solved episode did.",
  },
  "wrong-value": {
    name: "Wrong value",
    help: "The right action and target, with other text, keys or direction.",
  },
  unparsable: { name: "Unparsable", help: "The model's answer held no action that could be read." },
  missing: { name: "Missing", help: "There is no prediction for the step." },
  conflicting: { name: "Conflicting", help: "Several predictions for the step disagree." },
  loop: { name: "Loop", help: "It took one action on one screen three times, and never got out." },
  environment: { name: "Environment", help: "The page broke or hung, which ended the episode." },
  "stopped-early": {
    name: "Stopped early",
    help: "It submitted, finished or gave up with some of a solved episode's steps still to take.",
  },
  "gave-up": {
    name: "Gave up",
    help: "It said that the task cannot be done. No solved episode shows where it went wrong.",
  },
  unknown: {
    name: "Cannot tell",
    help: "No episode in this lab solved the same task and seed, or one did so with the same actions.",
  },
};

export const causeName = (cause: Cause): string => words[cause].name;

export function causeHelp(cause: Cause, live: boolean): string {
  return (live && words[cause].live) || words[cause].help;
}
