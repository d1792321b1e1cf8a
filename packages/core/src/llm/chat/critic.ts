import {
  type Critic,
  type CriticRequest,
  type Critique,
  describeRule,
  type Observation,
  type Rule,
} from "../../agents/index.ts";
import { at, sum } from "../../common/index.ts";
import type { Action } from "../../gui/index.ts";
import { readAnswer, withoutThoughts } from "../dialects/read.ts";
import { writeTags } from "../dialects/syntax/tags.ts";
import { askEach, UNSEEN } from "./ask.ts";
import { type Chat, type Completion, FILTERED, type Message } from "./chat.ts";
import { tokensWithin } from "./confidence.ts";
import type { Prompt } from "./prompt.ts";
import { PromptScreen } from "./scene.ts";

const VERDICT = /^\W*(?:(?:verdict|answer)\W+)?(yes|no)\b/i;
/** The score of an answer that says nothing, and the border between the two verdicts. */
const UNDECIDED = 0.5;

export interface CriticQuestion {
  observation: Observation;
  action: Action;
  rules: readonly Rule[];
}

export function criticMessages(
  prompt: Prompt,
  { observation, action, rules }: CriticQuestion,
): Message[] {
  const scene = new PromptScreen(prompt, observation.screen);
  const values = {
    ...scene.task(observation),
    rules: rules.map((rule) => `- ${describeRule(rule)}`).join("\n"),
    action: writeAction(scene, action),
    format:
      "Does this action serve the task now? Answer Yes or No. After No, write the right action in the same form, if you know it.",
  };
  return scene.messages(values, action);
}

function writeAction(scene: PromptScreen, action: Action): string {
  return writeTags(scene.statement(action)).replace("<plan></plan>", "");
}

/** The text that a critic should write. */
export function criticTarget(
  prompt: Prompt,
  { observation }: CriticQuestion,
  { right, correction }: { right: boolean; correction?: Action },
): string {
  if (right) return "Yes";
  if (!correction) return "No";
  return `No\n${writeAction(new PromptScreen(prompt, observation.screen), correction)}`;
}

/** How sure the model was of its verdict, from a half to 1. Without log-probabilities, fully. */
function surenessOf({ tokens = [] }: Completion, verdict: string): number {
  const text = tokens.map((token) => token.text).join("");
  const answerStart = text.length - withoutThoughts(text).length;
  const offset = text.slice(answerStart).search(new RegExp(`\\b${verdict}\\b`));
  const start = answerStart + offset;
  const [token] = offset < 0 ? [] : tokensWithin(tokens, [{ start, end: start + 1 }]);
  if (!token) return 1;
  const own = Math.exp(token.logprob);
  const opposite = /^no$/i.test(verdict) ? /^\W*yes$/i : /^\W*no$/i;
  const against = sum(
    (token.rivals ?? []).map(({ text, logprob }) => (opposite.test(text) ? Math.exp(logprob) : 0)),
  );
  return Math.max(UNDECIDED, against > 0 ? own / (own + against) : own);
}

export function readCritique(
  prompt: Prompt,
  { observation: { screen } }: CriticQuestion,
  completion: Completion,
): Critique {
  if (completion.filtered) return { score: UNDECIDED, accepted: false, unparsable: FILTERED };
  const output = completion.text;
  const text = withoutThoughts(output);
  const [opening, verdict] = VERDICT.exec(text) ?? [];
  if (opening === undefined || verdict === undefined) {
    return {
      score: UNDECIDED,
      accepted: false,
      output,
      unparsable: "The answer holds no verdict.",
    };
  }
  const sureness = surenessOf(completion, verdict);
  if (/^yes$/i.test(verdict)) return { score: sureness, accepted: true, output };
  const { dialect, frame } = new PromptScreen(prompt, screen);
  const rest = text.slice(opening.length);
  // A place in a refusal's prose is as likely the wrong one as the right one.
  const { action } = /<type>|"type"/.test(rest) ? readAnswer(rest, { dialect, frame, screen }) : {};
  return { score: 1 - sureness, accepted: false, correction: action, output };
}

export class ChatCritic implements Critic {
  constructor(
    private readonly chat: Chat,
    private readonly prompt: Prompt,
  ) {}

  async review(requests: readonly CriticRequest[]): Promise<Critique[][]> {
    const { chat, prompt } = this;
    const questions = requests.flatMap(({ observation, actions, rules }) =>
      actions.map((action) => ({ observation, action, rules })),
    );
    const asked = questions.map((question) => ({
      screen: question.observation.screen,
      requests: () => [
        { messages: criticMessages(prompt, question), count: 1, temperature: 0, rivals: true },
      ],
    }));
    const critiques = (await askEach(chat, prompt, asked)).map(([completion], index) =>
      completion
        ? readCritique(prompt, at(questions, index), completion)
        : { score: UNDECIDED, accepted: false, ...UNSEEN },
    );
    return requests.map(({ actions }) => critiques.splice(0, actions.length));
  }
}
