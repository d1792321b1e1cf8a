import { at } from "@tandem/core/common";
import type { ConnectionCheck, Message } from "@tandem/core/llm";
import type { ChatCall } from "./apis/api.ts";
import type { Answer } from "./chat-client.ts";
import type { EndpointAccess } from "./endpoint-chat.ts";
import { ServerFailure } from "./server-failure.ts";
import { toWire } from "./wire.ts";

const MODELS_NAMED = 8;
const GREETING: Message[] = [{ role: "user", text: "Say hello." }];
const CHOICES = 2;
const READS_TEXT = "For a model that reads only text, set the prompt's screenshot to none.";
const LACKS_TOOL = "For a model without this tool, choose the dialect tandem.";

const check = (name: string, passed: boolean, yes: string, no: string): ConnectionCheck =>
  passed ? { name, outcome: "passed", detail: yes } : { name, outcome: "note", detail: no };

/** A check that no run can work around. None for what was not asked. */
function need(
  name: string,
  result: Answer | ServerFailure | undefined,
  yes: string,
  advice: string,
): ConnectionCheck[] {
  if (result instanceof ServerFailure)
    return [{ name, outcome: "failed", detail: `${result.message} ${advice}` }];
  return result ? [{ name, outcome: "passed", detail: yes }] : [];
}

async function attempt<Result>(work: Promise<Result>): Promise<Result | ServerFailure> {
  return work.catch((error: unknown) => {
    if (error instanceof ServerFailure) return error;
    throw error;
  });
}

async function checkListing({ server, version }: EndpointAccess): Promise<ConnectionCheck> {
  const listed = await attempt(server.listModels());
  if (listed instanceof ServerFailure) {
    return {
      name: "Model",
      outcome: "note",
      detail: `The server lists no models: ${listed.message}`,
    };
  }
  const names = listed.map(({ id }) => id);
  const others = `${version.model} is not among the server's models: ${names.slice(0, MODELS_NAMED).join(", ")}.`;
  return check(
    "Model",
    names.includes(version.model),
    `The server lists ${version.model}.`,
    others,
  );
}

export interface ScreenshotQuestions {
  picture?: Message[];
  /** A task's first step with the computer tool or, given the answer to that, its second. */
  computerUse?(output?: string): Message[];
}

/** What a server supports, by asking it once for each thing. */
export async function probe(
  line: EndpointAccess,
  { picture, computerUse }: ScreenshotQuestions,
): Promise<ConnectionCheck[]> {
  const { server, meter, screenshots, version, signal } = line;
  const ask = async (
    asked: Message[],
    options: Partial<ChatCall> = {},
  ): Promise<Answer | ServerFailure> => {
    const messages = await toWire(screenshots, asked);
    const call = { messages, count: 1, temperature: 0, maxTokens: version.maxTokens, ...options };
    return attempt(meter.send(call, asked, signal));
  };

  server.refused.clear();
  const listing = await checkListing(line);
  const start = performance.now();
  const first = await ask(GREETING);
  if (first instanceof ServerFailure)
    return [{ name: "Answers", outcome: "failed", detail: first.message }, listing];
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const { text, tokens, cutOff } = at(first.completions, 0);
  const several = await ask(GREETING, { count: CHOICES, temperature: 1 });
  const seen = picture && (await ask(picture));
  let used = computerUse && (await ask(computerUse(), { computerUse: true }));
  if (computerUse && used && !(used instanceof ServerFailure)) {
    used = await ask(computerUse(at(used.completions, 0).text), { computerUse: true });
  }

  const checks = [
    check(
      "Answers",
      text !== "",
      `In ${seconds} s.`,
      cutOff ? "It used all its tokens before it wrote. Raise maxTokens." : "Its answer was empty.",
    ),
    listing,
    check(
      "Several choices",
      !(several instanceof ServerFailure) && several.completions.length === CHOICES,
      "One request gives several samples.",
      "It gives one sample at a time, so each is a request of its own.",
    ),
    check(
      "Log-probabilities",
      tokens !== undefined,
      "Given for each token.",
      "None. A grounder then has no confidence, and a critic scores only 0 and 1.",
    ),
    check(
      "Token cap",
      !server.refused.has("max_tokens"),
      "It takes a cap on an answer's tokens.",
      "It takes only max_completion_tokens, which is sent instead.",
    ),
    check(
      "Temperature",
      first.hadTemperature,
      "It takes a temperature.",
      "It takes none, so its answers are not greedy.",
    ),
    check(
      "Token counts",
      first.tokens !== undefined,
      "Given with each answer.",
      "None, so tokens and cost are estimates.",
    ),
  ];
  return [
    ...checks,
    ...need("Images", seen, "It takes a screenshot.", READS_TEXT),
    ...need("Computer use", used, "It takes the tool, for two steps.", LACKS_TOOL),
  ];
}
