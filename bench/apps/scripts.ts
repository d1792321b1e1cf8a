import { type Chromium, SiteSession } from "@tandem/browser";
import { solutionPolicy } from "@tandem/core/agents";
import { isFields } from "@tandem/core/common";
import { drawTask } from "@tandem/core/environments";
import { actionSchema } from "@tandem/core/gui";
import { hashJson } from "@tandem/db";
import { z } from "zod";
import { findTask } from "../../apps/worker/src/environments/app/catalogue.ts";
import type { AppInstance } from "../../apps/worker/src/environments/app/instance.ts";

/** One episode's actions, each with a CSS selector of its target for the peers. */
export const scriptSchema = z.object({
  task: z.string(),
  seed: z.number(),
  /** Without the origin. */
  start: z.string(),
  steps: z.array(z.object({ action: actionSchema, selector: z.string() })),
  /** The hash of the app's state afterwards, which every side must reach. */
  outcome: z.string(),
});
export type Script = z.infer<typeof scriptSchema>;

const selectorOf = (id: string): string => `{
  const steps = [];
  for (let node = __tandem.node("${id}"); node.parentElement; node = node.parentElement)
    steps.unshift(":nth-child(" + ([...node.parentElement.children].indexOf(node) + 1) + ")");
  ["html", ...steps].join(" > ");
}`;

/** Plays a task's solution, on its first seed that can be done. */
export async function record(
  chromium: Chromium,
  instance: AppInstance,
  id: string,
): Promise<Script> {
  const { app, task } = await findTask(id, undefined);
  await instance.restore();
  const state = await instance.readState();
  if (!isFields(state)) throw new Error(`${app.name} has no state`);
  const first = await drawTask(task, 0, [app.origin], state);
  const seed = first.goal.givesUp ? 1 : 0;
  const { start, instruction, solution } = await drawTask(task, seed, [app.origin], state);
  const policy = solutionPolicy(solution ?? { steps: [] });
  const session = await SiteSession.start(chromium, { site: instance.site, readsText: false });
  try {
    const steps: Script["steps"] = [];
    let screen = await session.open(start);
    for (;;) {
      const observation = { instruction, screen, history: [] };
      const { action } = await policy.decide({ observation });
      if (action?.type === "finish") break;
      if (!action || !("element" in action)) throw new Error(`${id} has a step with no target`);
      const inPage = action.element?.split(":").at(-1) ?? "";
      steps.push({ action, selector: String(await session.tab.page.evaluate(selectorOf(inPage))) });
      ({ screen } = await session.step(action));
    }
    const outcome = hashJson(await instance.readState());
    if (outcome === hashJson(state)) throw new Error(`${id} changed no data`);
    return { task: id, seed, start: start.slice(app.origin.length), steps, outcome };
  } finally {
    await session.close();
  }
}
