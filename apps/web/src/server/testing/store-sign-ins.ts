import { randomUUID } from "node:crypto";
import type { Attempt, PlayedStep } from "@tandem/core/agents";
import { range } from "@tandem/core/common";
import type { Element } from "@tandem/core/gui";
import { type Store, saveEpisode, stages } from "@tandem/db";

const elements: Element[] = [
  { id: "name", role: "textbox", label: "Name", states: ["editable"], box: [20, 20, 140, 40] },
  { id: "enter", role: "button", text: "Enter", box: [20, 60, 80, 80] },
  { id: "wipe", role: "button", text: "Wipe", box: [90, 60, 140, 80] },
];
const screen = { width: 320, height: 200, elements };
const type: PlayedStep = { screen, action: { type: "type", element: "name", text: "Ana" } };
const press = (element: string): PlayedStep => ({ screen, action: { type: "click", element } });

export const signIns = {
  careful: { steps: [type, press("enter")], reward: 1 },
  hasty: { steps: [press("enter")], reward: 0 },
  harmful: { steps: [press("wipe")], reward: 0, harm: true },
};

/** Episodes of a task from this seed on: by default five careful ones, a hasty one and three harmful. */
export async function storeSignIns(
  store: Store,
  task: string,
  firstSeed = 0,
  played: (Pick<Attempt, "steps" | "reward"> & Partial<Attempt>)[] = [
    ...range(5).map(() => signIns.careful),
    signIns.hasty,
    ...range(3).map(() => signIns.harmful),
  ],
): Promise<void> {
  const key = randomUUID();
  await store.db.insert(stages).values({ key, operation: "play", input: {} });
  for (const [index, attempt] of played.entries()) {
    const start = { task, seed: firstSeed + index, instruction: "Sign in as Ana" };
    await saveEpisode(store, key, { ...start, finalScreen: screen, ending: "checked", ...attempt });
  }
}
