import { onTestFinished } from "vitest";
import {
  promptOf,
  startScriptedServer,
} from "../../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import type { BreakableLab } from "./lab.ts";

/** Plays enter-text in two steps, and misspells words of odd length, so that not all episodes end alike. */
function play(body): string {
  const prompt = promptOf(body);
  const markOf = (role) => prompt.match(new RegExp(`^\\[(\\d+)\\].*"role":"${role}"`, "m"))[1];
  const [, word] = prompt.match(/Enter "(.*?)"/);
  const text = word.length % 2 === 0 ? word : `${word}x`;
  return JSON.stringify(
    prompt.includes("Nothing has been done")
      ? { type: "type", text, mark: markOf("textbox") }
      : { type: "click", mark: markOf("button") },
  );
}

let count = 0;

/**
 * An agent on a model server of the test's own, where a call costs a dollar. No run shares a stage
 * that asks an endpoint, so each really plays. `before` may delay the answer to the nth request.
 */
export async function addAgent(lab: BreakableLab, before?: (nth: number) => unknown) {
  const server = await startScriptedServer(async (body) => {
    await before?.(server.requests.length);
    return play(body);
  });
  const name = `agent-${++count}`;
  await lab.api("/endpoints", {
    ...{ name, role: "planner", url: server.url, model: "m" },
    prices: { input: 9_000, output: 10_000 },
    dailyCap: null,
    limits: { timeoutSeconds: 300 },
  });
  await lab.api("/agents", { name, planner: name });
  return { name, requests: server.requests, close: server.close };
}

/** The second step of the third episode. */
export const HELD_FROM = 6;

/** Its server holds its answers from `HELD_FROM` on, so a fault is sure to land in mid-episode. */
export async function addHeldAgent(lab: BreakableLab) {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const agent = await addAgent(lab, (nth) => nth >= HELD_FROM && released);
  onTestFinished(() => {
    release();
    return agent.close();
  });
  return { ...agent, release };
}
