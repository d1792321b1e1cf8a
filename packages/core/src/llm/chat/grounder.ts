import type { Grounder, Grounding, GroundingRequest } from "../../agents/index.ts";
import { at } from "../../common/index.ts";
import type { Place } from "../../gui/index.ts";
import { readAnswer } from "../dialects/read.ts";
import { askEach, UNSEEN } from "./ask.ts";
import { type Chat, type Completion, FILTERED, type Message } from "./chat.ts";
import { confidenceOf } from "./confidence.ts";
import type { Prompt } from "./prompt.ts";
import { PromptScreen } from "./scene.ts";

export function grounderMessages(
  prompt: Prompt,
  { description, screen }: GroundingRequest,
): Message[] {
  const scene = new PromptScreen(prompt, screen);
  return scene.messages(
    scene.answersByMark
      ? { description, format: 'Answer with its number: {"mark": NUMBER}', coordinates: "" }
      : {
          description,
          format: `Answer with its centre: ${scene.dialect.points.write(scene.letters)}`,
        },
  );
}

/** The text that a grounder should write. Nothing when the prompt has no way to name the place. */
export function grounderTarget(
  prompt: Prompt,
  { screen }: GroundingRequest,
  place: Place,
): string | undefined {
  const scene = new PromptScreen(prompt, screen);
  const { mark, at: pair } = scene.statement({ type: "click", ...place });
  if (mark !== undefined) return `{"mark": ${mark}}`;
  return pair && scene.dialect.points.write([at(pair, 0), at(pair, 1)]);
}

export function readGrounding(
  prompt: Prompt,
  { screen }: GroundingRequest,
  completion: Completion,
): Grounding {
  if (completion.filtered) return { unparsable: FILTERED };
  const { dialect, frame } = new PromptScreen(prompt, screen);
  const output = completion.text;
  const { plan, numbers, repairs, unparsable } = readAnswer(output, {
    dialect,
    frame,
    screen,
    asked: "place",
  });
  if (plan?.intended) {
    return { ...plan.intended, confidence: confidenceOf(completion, numbers), output, repairs };
  }
  const cause = unparsable ?? "The answer holds no action or point.";
  return { output, unparsable: completion.cutOff ? "The answer is cut off." : cause };
}

export class ChatGrounder implements Grounder {
  constructor(
    private readonly chat: Chat,
    private readonly prompt: Prompt,
  ) {}

  async ground(requests: readonly GroundingRequest[]): Promise<Grounding[]> {
    const questions = requests.map((request) => ({
      screen: request.screen,
      requests: () => [
        { messages: grounderMessages(this.prompt, request), count: 1, temperature: 0 },
      ],
    }));
    const answers = await askEach(this.chat, this.prompt, questions);
    return answers.map(([completion], index) =>
      completion ? readGrounding(this.prompt, at(requests, index), completion) : UNSEEN,
    );
  }
}
