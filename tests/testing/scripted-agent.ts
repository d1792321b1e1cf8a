import { named } from "@tandem/browser/testing";
import { agentOn } from "../../packages/agent/src/run.ts";

/**
 * An agent that takes these actions and then finishes. A text is a click on the element of that
 * name, and `on` names another action's element. `screens` has all that it was shown.
 */
export function scriptedAgent(script, { looks = false } = {}) {
  const screens = [];
  const agent = agentOn({
    name: "scripted",
    version: 1,
    avoidRepeats: false,
    hasCritic: false,
    traits: { looks, finishes: true },
    async choose({ observation: { screen, history } }) {
      screens.push(screen);
      const next = script[history.length] ?? { type: "finish", status: "done" };
      const { on, ...action } = typeof next === "string" ? { type: "click", on: next } : next;
      const target = on && { element: named(screen, on).id };
      return { decision: { action: { ...action, ...target } }, shown: screen };
    },
  });
  return { ...agent, screens };
}
