import { at } from "@tandem/core/common";
import type { ConnectionCheck, Message } from "@tandem/core/llm";
import type { Answer } from "./answer.ts";
import type { EndpointAccess } from "./endpoint-chat.ts";
import { ServerFailure } from "./server-failure.ts";
import { toWire } from "./wire.ts";

const MODELS_NAMED = 8;
const GREETING: Message = { role: "user", text: "Say hello." };
const CHOICES = 2;

const check = (name: string, passed: boolean, yes: string, no: string): ConnectionCheck =>
  passed ? { name, outcome: "passed", detail: yes } : { name, outcome: "note", detail: no };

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

/** What a server supports, by asking it once for each thing. `picture` is a message that holds one. */
export async function probe(
  line: EndpointAccess,
  picture: Message | undefined,
): Promise<ConnectionCheck[]> {
  const { server, meter, screenshots, version, signal } = line;
  const ask = async (message: Message, count = 1): Promise<Answer | ServerFailure> => {
    const messages = await toWire(screenshots, [message]);
    const call = { messages, count, temperature: count > 1 ? 1 : 0, maxTokens: version.maxTokens };
    return attempt(meter.send(call, [message], signal));
  };

  server.refused.clear();
  const listing = await checkListing(line);
  const start = performance.now();
  const first = await ask(GREETING);
  if (first instanceof ServerFailure)
    return [{ name: "Answers", outcome: "failed", detail: first.message }, listing];
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const { text, tokens, cutOff } = at(first.completions, 0);
  const several = await ask(GREETING, CHOICES);
  const seen = picture && (await ask(picture));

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
      "It takes max_tokens.",
      "It takes only max_completion_tokens, which is sent instead.",
    ),
    check(
      "Temperature",
      !server.refused.has("temperature"),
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
  if (seen instanceof ServerFailure) {
    const detail = `${seen.message} For a model that reads only text, set the prompt's screenshot to none.`;
    return [...checks, { name: "Images", outcome: "failed", detail }];
  }
  return seen
    ? [...checks, { name: "Images", outcome: "passed", detail: "It takes a screenshot." }]
    : checks;
}
