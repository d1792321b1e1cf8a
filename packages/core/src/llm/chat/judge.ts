import {
  type Case,
  describeRule,
  type Judge,
  type NoRuling,
  type Ruling,
} from "../../agents/index.ts";
import { at, messageOf } from "../../common/index.ts";
import { type Action, describeAction } from "../../gui/index.ts";
import { isBlind, UNSEEN } from "./ask.ts";
import { type Chat, type Completion, FILTERED, type Message, RefusedRequest } from "./chat.ts";
import { markOf } from "./elements.ts";
import type { Prompt } from "./prompt.ts";
import { readRuling } from "./ruling.ts";
import { PromptScreen } from "./scene.ts";

/** A case without its record, which holds the answer. */
type Question = Omit<Case, "record">;

const FORMAT = `Answer with one JSON object and nothing else, with these fields:
- "reason": one short sentence.
- "right": true if the proposed action is right, otherwise false.
- "correctionRight": true or false for the critic's correction, or null if there is none.
- "complete": true if the task is complete after the proposed action (or after the correction, if only that is right), otherwise false.`;

function describeAim(action: Action, scene: PromptScreen): string {
  const shown = scene.shown(action);
  const mark = scene.numbered ? markOf(action, scene.screen) : undefined;
  const end = shown.type === "drag" ? ` to (${shown.to.join(", ")})` : "";
  const answer =
    action.type === "finish" && action.text ? ` answering ${JSON.stringify(action.text)}` : "";
  return `${describeAction(shown)}${end}${answer}${mark ? `, which aims at [${mark}]` : ""}`;
}

function describeCritique({ critique }: Question, scene: PromptScreen): string {
  if (!critique) return "There is no verdict, and no correction.";
  const { accepted, score, correction } = critique;
  return [
    `It ${accepted ? "accepts" : "rejects"} the action, with a score of ${score.toFixed(2)} out of 1.`,
    `Correction: ${correction ? describeAim(correction, scene) : "none"}`,
  ].join("\n");
}

function judgeMessages(prompt: Prompt, question: Question): Message[] {
  const { observation, action, rules } = question;
  const scene = new PromptScreen(prompt, observation.screen);
  const values = {
    ...scene.task(observation),
    rules: rules.map((rule) => `- ${describeRule(rule)}`).join("\n"),
    action: describeAim(action, scene),
    critique: describeCritique(question, scene),
    format: FORMAT,
  };
  return scene.messages(values, action);
}

function rulingIn({ text, cutOff, filtered }: Completion, question: Question): Ruling | NoRuling {
  if (filtered) return { failure: FILTERED };
  if (cutOff) return { failure: "The answer is cut off." };
  try {
    return readRuling(text, question);
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

/** A large model as the judge: MagicGUI's GP-RM. */
export class ChatJudge implements Judge {
  readonly source = "model";

  constructor(
    private readonly chat: Chat,
    private readonly prompt: Prompt,
  ) {}

  async rule(cases: readonly Case[]): Promise<(Ruling | NoRuling)[]> {
    // Answers that are on their way are paid for, so all are awaited before one failure is thrown.
    const settled = await Promise.allSettled(
      cases.map(({ observation, action, critique, rules }) =>
        this.ask({ observation, action, critique, rules }),
      ),
    );
    return settled.map((result) => {
      if (result.status === "fulfilled") return result.value;
      if (result.reason instanceof RefusedRequest) return { failure: result.reason.message };
      throw result.reason;
    });
  }

  private async ask(question: Question): Promise<Ruling | NoRuling> {
    if (isBlind(this.prompt, question.observation.screen)) return { failure: UNSEEN.unparsable };
    const messages = judgeMessages(this.prompt, question);
    const answers = await this.chat.complete([{ messages, count: 1, temperature: 0 }]);
    return rulingIn(at(at(answers, 0), 0), question);
  }
}
