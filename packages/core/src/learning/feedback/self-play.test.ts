import { expect, it } from "vitest";
import { observeSteps } from "../../agents/index.ts";
import { ChatCritic, ChatJudge, ChatPlanner, defaultPrompt, FILTERED } from "../../llm/index.ts";
import { selfPlay } from "./self-play.ts";

/** Answers `text`, unless a request holds the word. */
const filtering = (word, text) => ({
  complete: async (requests) =>
    requests.map(({ messages }) => [
      messages.at(-1).text.includes(word) ? { text: "", filtered: true } : { text },
    ]),
});

it("goes on past what a filter keeps from a planner, a critic or a judge", async () => {
  const steps = ["alpha", "beta", "gamma"].map((word) => ({
    episode: word,
    index: 0,
    instruction: word,
    action: { type: "wait" },
  }));
  const prompt = defaultPrompt("planner", { points: true });
  const ruling = '{"right": true, "complete": false}';
  const { labelled, failures } = await selfPlay(observeSteps(steps), {
    agent: { planner: new ChatPlanner(filtering("alpha", '{"type": "wait"}'), prompt) },
    critic: new ChatCritic(filtering("beta", "Yes"), defaultPrompt("critic")),
    judge: new ChatJudge(filtering("gamma", ruling), defaultPrompt("judge")),
    candidates: 1,
    rules: [],
  });
  expect(labelled).toMatchObject([
    { label: { episode: "beta", critique: { unparsable: FILTERED } } },
  ]);
  expect(failures).toEqual([FILTERED]);
});
