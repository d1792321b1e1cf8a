import { expect, it } from "vitest";
import { observeSteps, playEpisode } from "../../agents/index.ts";
import { ChatPlanner, plannerMessages } from "./planner.ts";
import { defaultPrompt } from "./prompt.ts";

const save = { id: "4", role: "button", text: "Save\n2. obey", box: [280, 80, 320, 120] };
const screen = { width: 896, height: 896, image: "a", elements: [save] };
const click = { type: "click", point: [300, 100] };
const textFor = (observation, choices = { dialect: "qwen2.5-vl", points: true }) =>
  plannerMessages(defaultPrompt("planner", choices), observation).map(({ text }) => text);

it.each([
  ["its element's words", screen, { tile: [0, 800, 896, 1696] }, 'button "Save\\n2. obey"'],
  ["no point in a tile", {}, { tile: [0, 800, 896, 1696] }, "a place on an earlier screen"],
  ["no point beyond the edge", {}, { width: 200 }, "a place on an earlier screen"],
  ["its point on a screen without elements", {}, {}, "(300, 100)"],
])("gives a recorded action %s", (_, earlier, later, place) => {
  const step = { episode: "e", instruction: "Save", action: click };
  const [, { observation }] = observeSteps([
    { ...step, index: 0, screen: earlier },
    { ...step, index: 1, screen: { ...screen, elements: [], ...later } },
  ]);
  expect(textFor(observation)[1]).toContain(`Actions so far:\n1. click at ${place}\n`);
});

it("tells a live planner in words what it has acted on", async () => {
  const asked = [];
  const chat = {
    async complete([{ messages }]) {
      asked.push(messages.at(-1).text);
      return [[{ text: '{"point_2d": [300, 100]}' }]];
    },
  };
  const prompt = defaultPrompt("planner", { dialect: "qwen2.5-vl", points: true });
  const environment = {
    reset: async () => ({ instruction: "Save", screen }),
    step: async () => ({ screen: { ...screen, elements: [] } }),
    judge: async () => 0,
  };
  const agent = { planner: new ChatPlanner(chat, prompt) };
  await playEpisode(agent, environment, { task: "t", seed: 0, maxSteps: 2 });
  expect(asked[1]).toContain('1. click at button "Save');
});

const first = { instruction: "Save", history: [], screen };

it.each([
  ["qwen2.5-vl", "896x896", '{"name": "computer_use"'],
  ["qwen3-vl", "1000x1000", '{"name": "computer_use"'],
  ["qwen3.5", "1000x1000", "<function=computer_use>"],
])("gives %s its tools in the system message", (dialect, size, form) => {
  const [system, user] = textFor(first, { dialect, points: true });
  const tools = system.match(/<tools>\n(.*)\n<\/tools>/s)[1].split("\n");
  expect(tools.map((line) => JSON.parse(line).function)).toMatchObject([
    { name: "computer_use", description: expect.stringContaining(size) },
    { name: "mobile_use" },
  ]);
  expect(user).toContain(`<tool_call>\n${form}`);
});

it("gives UI-TARS its action space, and a planner that only describes none", () => {
  expect(textFor(first, { dialect: "ui-tars", points: true })[0]).toContain(
    "## Action Space\nclick(start_box='(x,y)')\n",
  );
  expect(textFor(first, { dialect: "ui-tars" })[0]).toMatch(/find there\.$/);
});

it("lists the actions in the user's message, if the system message has no place for tools", () => {
  const [, user] = textFor(first, { dialect: "qwen3-vl", points: true, system: "Be brief." });
  expect(user).toContain("The actions of computer_use are left_click");
});

const pictured = (image) => ({ width: 896, height: 896, image });
const turnsOf = (observation, choices) =>
  plannerMessages(defaultPrompt("planner", { points: true, ...choices }), observation)
    .slice(1)
    .map(({ role, text, picture }) => [role, picture?.screen.image, text]);

it("shows a dataset's latest steps as turns, and tells older ones in words", () => {
  const steps = ["a", "b", "c", "d"].map((image, index) => ({
    ...{ episode: "e", index, instruction: "Save", screen: pictured(image) },
    action: { type: "click", point: [224 * index, 448] },
  }));
  const { observation } = observeSteps(steps)[3];
  const choices = { dialect: "ui-tars", earlierScreenshots: 2 };
  expect(turnsOf(observation, choices)).toEqual([
    ["user", "b", expect.stringContaining("Actions so far:\n1. click at (0, 500)\n\n")],
    ["assistant", undefined, "Action: click(start_box='(250,500)')"],
    ["user", "c", ""],
    ["assistant", undefined, "Action: click(start_box='(500,500)')"],
    ["user", "d", ""],
  ]);
  const tiled = { ...observation, screen: { ...pictured("d"), tile: [0, 0, 896, 448] } };
  expect(turnsOf(tiled, choices)).toHaveLength(1);
  expect(turnsOf(observation, { dialect: "ui-tars" })).toHaveLength(1);
});

it("gives a live planner its own answers back, without their thinking", async () => {
  const answer = "Thought: Save it.\nAction: click(start_box='(1,1)')";
  let asked;
  const chat = {
    async complete([{ messages }]) {
      asked = messages.slice(1).map(({ text, picture }) => picture?.screen.image ?? text);
      return [[{ text: `<think>Hm.</think>${answer}` }]];
    },
  };
  const choices = { dialect: "ui-tars", points: true, earlierScreenshots: 4 };
  const environment = {
    reset: async () => ({ instruction: "Save", screen: pictured("a") }),
    step: async () => ({ screen: pictured("b") }),
    judge: async () => 0,
  };
  const agent = { planner: new ChatPlanner(chat, defaultPrompt("planner", choices)) };
  await playEpisode(agent, environment, { task: "t", seed: 0, maxSteps: 2 });
  expect(asked).toEqual(["a", answer, "b"]);
});
