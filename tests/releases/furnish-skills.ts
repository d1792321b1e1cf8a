import { join } from "node:path";
import { readDocument } from "@tandem/datasets";
import { exampleFolder } from "../testing/own-site.ts";
import type { Act } from "./releases.ts";

/** An admin's ways into the lab that is being furnished. */
export interface Admin {
  api(path: string, body?: object);
  withFile(command: string, document: object, ...flags: string[]);
  /** Resolves when the stream at this path closes. */
  follow(path: string): Promise<unknown>;
}

/** What the agent does on the first screen of the episode. Giving up would prove little, so it is refused. */
export async function firstAct(
  { api }: Admin,
  agent: string,
  { episode, instruction }: { episode: string; instruction: string },
): Promise<Act> {
  const { image: _, ...screen } = (await api(`/episodes/${episode}`)).steps[0].screen;
  const request = { instruction, history: [], screen };
  const { action } = await api(`/agents/${agent}/act`, request);
  if (action.type === "finish") throw new Error(`${agent} gave up on: ${instruction}`);
  return { request, action };
}

/** Adds an agent of demonstrated skills with a task whose write was held, and one of discovered skills. */
export async function furnishSkills(
  admin: Admin,
  { depot, dataset, episode }: { depot: string; dataset: string; episode: string },
) {
  const { api, withFile, follow } = admin;
  const learning = { name: "skilled", recipe: "learn-app", demonstrations: dataset };
  const learned = await withFile("run", learning);
  const instruction = "Reorder 120 Bolts.";
  const order = { agent: "skilled", url: `${depot}/products`, instruction, dryRun: true };
  const task = await api("/tasks", order);
  await follow(`/tasks/${task.id}/events`);

  const deliveries = await readDocument(join(exampleFolder, "deliveries.yaml"));
  await withFile("suite", { ...deliveries, tasks: deliveries.tasks.slice(0, 1) }, "--no-check");
  const exploring = { name: "explorer", recipe: "discover", suite: "deliveries", steps: 40 };
  const explored = await withFile("run", exploring);
  const [judged] = (await api(`/experiments/${explored.id}/episodes`)).items;
  const receiving = { episode: judged.id, instruction: "Receive the delivery D-4137." };

  return {
    runs: [learned, explored],
    reads: [
      ...[`/tasks/${task.id}`, `/episodes/${judged.id}`, "/agents/skilled", "/agents/explorer"],
      ...["/suites/deliveries", "/suites/explorer-discovered"],
    ],
    pages: [`/playground/${task.id}`, `/experiments/${explored.id}/map`],
    acts: {
      skilled: await firstAct(admin, "skilled", { episode, instruction }),
      explorer: await firstAct(admin, "explorer", receiving),
    },
  };
}
