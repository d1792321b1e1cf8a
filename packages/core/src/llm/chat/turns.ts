import type { Observation } from "../../agents/index.ts";
import { at } from "../../common/index.ts";
import type { Action, Screen } from "../../gui/index.ts";
import { withoutThoughts } from "../dialects/read.ts";
import { writeStatement } from "../dialects/write.ts";
import type { Message } from "./chat.ts";
import type { Prompt } from "./prompt.ts";
import { PromptScreen } from "./scene.ts";

/** An earlier step as a conversation holds it: what the model saw, and what it answered. */
export interface Turn {
  picture: Message["picture"];
  answer: Message;
}

function turnOf(prompt: Prompt, screen: Screen, action: Action, output?: string): Turn | undefined {
  const scene = new PromptScreen(prompt, screen);
  const picture = scene.picture();
  if (!picture) return undefined;
  const { dialect } = scene;
  const own = output && withoutThoughts(output).trim();
  if (!dialect.tool) {
    const text = own || writeStatement(dialect, scene.statement(action));
    return { picture, answer: { role: "assistant", text } };
  }
  // A tool's functions differ from model to model, so only a model's own calls are put back.
  const said = own ? dialect.tool.split(own) : undefined;
  return said?.call && { picture, answer: { role: "assistant", ...said } };
}

/** The latest steps that can be shown as turns, oldest first. Those before them are told in words. */
export function latestTurns(
  prompt: Prompt,
  { history, earlier = [], screen }: Observation,
): Turn[] {
  // Beside a tile, earlier pages would be whole, and too tall to read.
  const most = screen.tile ? 0 : (prompt.earlierScreenshots ?? 0);
  const turns: Turn[] = [];
  for (let back = 1; back <= Math.min(most, earlier.length, history.length); back++) {
    const step = at(earlier, earlier.length - back);
    const turn = turnOf(prompt, step.screen, at(history, history.length - back), step.output);
    if (!turn) break;
    turns.unshift(turn);
  }
  return turns;
}

/** Spreads a question about the present screen over turns: the task, then screens and answers. */
export function withTurns(
  asked: readonly Message[],
  turns: readonly Turn[],
  opening?: Message["call"],
): Message[] {
  const { text, picture: present } = at(asked, asked.length - 1);
  const pictures = [...turns.map(({ picture }) => picture), present];
  const screenshot = (index: number): Message => ({
    role: "user",
    text: "",
    picture: pictures[index],
  });
  const start: Message[] = opening
    ? [{ role: "user", text }, { role: "assistant", text: "", call: opening }, screenshot(0)]
    : [{ ...screenshot(0), text }];
  return [
    ...asked.slice(0, -1),
    ...start,
    ...turns.flatMap(({ answer }, index) => [answer, screenshot(index + 1)]),
  ];
}
