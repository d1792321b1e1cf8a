import type { Screen } from "../../gui/index.ts";
import type { Chat, ChatRequest, Completion } from "./chat.ts";
import type { Prompt } from "./prompt.ts";

export const UNSEEN = { unparsable: "The step has no screenshot, so the model was not asked." };

export function isBlind({ screenshot }: Prompt, { image }: Screen): boolean {
  return screenshot === "plain" && image === undefined;
}

/** Asks everything in one batch. A question whose screen the model cannot see gets no completions. */
export async function askEach(
  chat: Chat,
  prompt: Prompt,
  questions: readonly { screen: Screen; requests(): ChatRequest[] }[],
): Promise<Completion[][]> {
  const requests = questions.map((one) => (isBlind(prompt, one.screen) ? [] : one.requests()));
  const answers = await chat.complete(requests.flat());
  return requests.map(({ length }) => answers.splice(0, length).flat());
}
