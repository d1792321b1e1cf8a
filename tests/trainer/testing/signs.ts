import sharp from "sharp";
import { criticMessages } from "../../../packages/core/src/llm/chat/critic.ts";
import { grounderMessages } from "../../../packages/core/src/llm/chat/grounder.ts";
import { plannerMessages } from "../../../packages/core/src/llm/chat/planner.ts";
import { defaultPrompt } from "../../../packages/core/src/llm/chat/prompt.ts";

// A task for the pixels alone: every screen has the same instruction and the same two buttons, and
// only its colour says which to press.

const INSTRUCTION = "Obey the light.";
const elements = [
  { id: "stop", role: "button", text: "Stop", box: [0, 0, 56, 56] },
  { id: "go", role: "button", text: "Go", box: [56, 0, 112, 56] },
];
const screen = { width: 112, height: 56, elements };
const LIGHTS = ["red", "green"];

/** The files of a dataset. */
export async function signs({ pictures = true } = {}) {
  const steps = Object.entries({ train: 8, validation: 2, test: 4 }).flatMap(([split, count]) =>
    Array.from({ length: count }, (_, number) => ({
      episode: `${split}-${number}`,
      index: 0,
      split,
      instruction: INSTRUCTION,
      screen: { ...screen, image: pictures ? `${LIGHTS[number % 2]}.png` : undefined },
      action: { type: "click", point: [28 + 56 * (number % 2), 28] },
      target: { boxes: [elements[number % 2].box] },
    })),
  );
  const files = { "steps.jsonl": steps.map((step) => `${JSON.stringify(step)}\n`).join("") };
  for (const background of LIGHTS) {
    const create = { width: 112, height: 56, channels: 3, background };
    files[`${background}.png`] = await sharp({ create }).png().toBuffer();
  }
  return files;
}

/** The words that the tiny model's tokenizer is to know. */
export function corpus(choices = { dialect: "qwen2-vl" }) {
  const shown = { ...screen, image: "" };
  const observation = { instruction: INSTRUCTION, history: [], screen: shown };
  const prompt = (role) => defaultPrompt(role, choices);
  const action = { type: "click", point: [1, 1] };
  return [
    ...plannerMessages(prompt("planner"), observation),
    ...grounderMessages(prompt("grounder"), {
      description: 'the button "Stop" "Go"',
      screen: shown,
    }),
    ...criticMessages(prompt("critic"), { observation, action, rules: [] }),
    {
      text: 'system\nuser\nassistant\nYes\nNo\n<plan>"Go"</plan><type>click</type><value></value>',
    },
  ]
    .map(({ text }) => text)
    .join("\n");
}
