import { testChromium } from "@tandem/browser/testing";
import { ownTasksOf, parseSuite } from "@tandem/core/environments";
import { buildMap, Explorer } from "@tandem/core/learning";
import { afterAll, expect, it } from "vitest";
import { NO_RULES } from "../../apps/worker/src/environments/site/environment.ts";
import { SiteSandbox } from "../../apps/worker/src/environments/site/sandbox.ts";
import { SkillLibrary } from "../../packages/compact/src/skills/library.ts";
import weights from "../../packages/compact/src/skills/wording/fitted.json" with { type: "json" };
import { startRoster } from "../testing/roster.ts";

const chromium = testChromium();
const { origin } = await startRoster();
const [task] = ownTasksOf(
  parseSuite({
    ...{ name: "club", site: "roster", reset: { url: "/reset" }, state: { url: "/state" } },
    tasks: [{ name: "unread", instruction: "Unread", giveUp: true }],
  }),
);
const site = { name: "roster", origins: [origin], ...NO_RULES };
const sandbox = new SiteSandbox(chromium, async () => ({ site, task }), true);
afterAll(() => sandbox.close().then(() => chromium.close()));

const explorer = new Explorer({ steps: 150, rules: {}, onProgress: () => {} });
await explorer.explore([sandbox]);
const { map } = buildMap({ nodes: explorer.nodes, modelOf: explorer.frontier.modelOf });
const library = await SkillLibrary.of({ map, skills: [], confidence: 0.5, weights });

/** How the agent ended, and the members as they were before and after. */
async function ask(instruction) {
  let screen = await sandbox.reset();
  const before = (await sandbox.readState()).members;
  for (const history = []; ; ) {
    const action = await library.suggest({ instruction, screen, history });
    if (action.type === "finish")
      return { ...action, before, after: (await sandbox.readState()).members };
    history.push(action);
    ({ screen } = await sandbox.step(action));
  }
}

it("tells the button that saves a form from one that does more", () => {
  expect(Object.fromEntries(map.skills.map(({ name, edits }) => [name, edits]))).toEqual({
    "Edit (members)": true,
    "Expel (members)": false,
  });
});

it.each([
  ["Gus Lund lives in Cork now, could you note that?", { city: "Cork" }],
  ["Gus Lund has reached the Expert level.", { level: "Expert" }],
  ["Make Zara Quist the coach of Gus Lund.", { coach: "Zara Quist" }],
  ["Add Gus Lund to the Masters squad.", { squads: ["Masters"] }],
  ["Change the fee of Gus Lund to 1,200.", { fee: "1200" }],
  ["Deactivate the member Gus Lund.", { active: false }],
])("does %j, and no more", async (instruction, change) => {
  const { status, text, before, after } = await ask(instruction);
  expect(status, text).toBe("done");
  expect(after).toEqual(before.with(1, { ...before[1], ...change }));
});

it.each([
  "Change the city of Otto Behr to Cork.",
  "Make Otto Behr the coach of Gus Lund.",
  "Which city does Gus Lund live in?",
  "Don't deactivate Gus Lund.",
  "Deactivate all members except Gus Lund.",
  "Deactivate Gus Lund and print his card.",
  "Change the fee of Gus Lund to whatever Ann pays.",
])("gives up on %j", async (instruction) => {
  const { status, before, after } = await ask(instruction);
  expect({ status, after }).toEqual({ status: "impossible", after: before });
});
