import type {
  Observation,
  Plan,
  Planner,
  PlannerOutput,
  PlanOptions,
  SampledOutput,
  SampleOptions,
} from "../../agents/index.ts";
import { at, mean, sum } from "../../common/index.ts";
import { type Action, describeAction } from "../../gui/index.ts";
import { promptDialects } from "../dialects/dialects.ts";
import { readAnswer, withoutThoughts } from "../dialects/read.ts";
import { extentOf } from "../dialects/space.ts";
import { tagsHelp, writeTags } from "../dialects/syntax/tags.ts";
import { aimOf, writeStatement } from "../dialects/write.ts";
import { askEach, UNSEEN } from "./ask.ts";
import { type Chat, type ChatRequest, type Completion, FILTERED, type Message } from "./chat.ts";
import { type Prompt, uses } from "./prompt.ts";
import { PromptScreen } from "./scene.ts";
import { latestTurns, withTurns } from "./turns.ts";

/** A planner's later candidates are drawn at this temperature. Its first is its most likely. */
const CANDIDATE_TEMPERATURE = 1;
const LONGEST_REFLECTION = 600;

export function plannerMessages(prompt: Prompt, observation: Observation): Message[] {
  const scene = new PromptScreen(prompt, observation.screen);
  const syntax = prompt.points ? scene.dialect.actions : undefined;
  const tools = uses(prompt, "tools") ? syntax?.tools : undefined;
  const format = (tools ?? syntax)?.help ?? tagsHelp(prompt.points ? scene.letters : undefined);
  const { tool } = scene.dialect;
  const turns = latestTurns(prompt, observation);
  const history = observation.history.slice(0, observation.history.length - turns.length);
  const asked = scene.messages({
    ...scene.task({ ...observation, history }),
    reflections: (observation.reflections ?? []).map((text) => `- ${text}`).join("\n"),
    format,
    tools: tools?.describe(extentOf(scene.frame)) ?? "",
    ...((tool || !prompt.points) && { coordinates: "" }),
  });
  return withTurns(asked, turns, tool?.opening);
}

/** The text that a planner should write. One that points needs the plan's `action` too. */
export function plannerTarget(
  prompt: Prompt,
  { screen }: Observation,
  { type, value, description, destination }: Plan,
  action?: Action,
): string {
  const words = { type, value, description, destination };
  if (!prompt.points || !action) {
    return writeTags({ ...words, answer: action?.type === "finish" ? action.text : undefined });
  }
  const scene = new PromptScreen(prompt, screen);
  return writeStatement(scene.dialect, { ...scene.statement(action), description });
}

export function readPlan(
  prompt: Prompt,
  observation: Observation,
  completion: Completion,
): PlannerOutput {
  if (completion.filtered) return { unparsable: FILTERED };
  const { dialect, frame, screen } = new PromptScreen(prompt, observation.screen);
  const cursor = observation.history
    .map((action) => (action.type === "drag" ? action.to : aimOf(action, {})))
    .findLast(Boolean);
  const { text: output, tokens, cutOff } = completion;
  const { plan, action, repairs, unparsable } = readAnswer(output, {
    dialect,
    frame,
    screen,
    cursor,
    cutOff,
  });
  // With a tool, words alone end the task, and a call's arguments may be partial.
  if (cutOff && (!plan || dialect.tool)) return { output, unparsable: "The answer is cut off." };
  if (!plan) return { output, unparsable };
  // By the token, or a longer description would count as a less likely action.
  const probability = tokens && Math.exp(mean(tokens.map(({ logprob }) => logprob)));
  return { plan: { ...plan, probability }, action, output, repairs };
}

function distinct(drafts: readonly PlannerOutput[]): PlannerOutput[] {
  const seen = new Set<string>();
  return drafts.filter(({ plan, action }) => {
    const key = JSON.stringify(action ?? { ...plan, probability: undefined });
    return !seen.has(key) && seen.add(key);
  });
}

export class ChatPlanner implements Planner {
  constructor(
    private readonly chat: Chat,
    private readonly prompt: Prompt,
  ) {}

  async draft(
    observations: readonly Observation[],
    { count, sampling }: PlanOptions,
  ): Promise<PlannerOutput[][]> {
    const draws: Omit<ChatRequest, "messages">[] = sampling
      ? [{ count, ...sampling }]
      : [
          { count: 1, temperature: 0 },
          ...(count > 1 ? [{ count: count - 1, temperature: CANDIDATE_TEMPERATURE }] : []),
        ];
    const answers = await this.ask(observations, draws);
    return observations.map((observation, index) => {
      const drafts = at(answers, index).map((one) => readPlan(this.prompt, observation, one));
      if (drafts.length === 0) return [UNSEEN];
      return sampling ? drafts : distinct(drafts);
    });
  }

  async plan(observations: readonly Observation[], options: PlanOptions): Promise<Plan[][]> {
    const drafts = await this.draft(observations, options);
    return drafts.map((own) => own.flatMap(({ plan }) => plan ?? []));
  }

  async sample(
    observation: Observation,
    { temperature, seed }: SampleOptions,
  ): Promise<SampledOutput> {
    const draws = [{ count: 1, temperature, seed }];
    const [completion] = at(await this.ask([observation], draws), 0);
    if (!completion) return UNSEEN;
    const { tokens, cutOff } = completion;
    const logProbability = tokens && sum(tokens.map(({ logprob }) => logprob));
    return { ...readPlan(this.prompt, observation, completion), logProbability, cutOff };
  }

  async reflect(failed: { instruction: string; actions: readonly Action[] }): Promise<string> {
    const steps = failed.actions.map((action, index) => `${index + 1}. ${describeAction(action)}`);
    const text = [
      `Task: ${failed.instruction}`,
      `An attempt at this task failed. Its actions were:\n${steps.join("\n") || "none"}`,
      "In one or two sentences, say what probably went wrong and what to do differently.",
    ].join("\n\n");
    const answers = await this.chat.complete([
      { messages: [{ role: "user", text }], count: 1, temperature: 0 },
    ]);
    const written = withoutThoughts(at(at(answers, 0), 0).text).trim();
    return [...written].slice(0, LONGEST_REFLECTION).join("");
  }

  private ask(
    observations: readonly Observation[],
    draws: readonly Omit<ChatRequest, "messages">[],
  ): Promise<Completion[][]> {
    const { tool } = promptDialects[this.prompt.dialect];
    const questions = observations.map((observation) => ({
      screen: observation.screen,
      requests: (): ChatRequest[] => {
        const messages = plannerMessages(this.prompt, observation);
        return draws.map((draw) => ({ messages, ...draw, ...(tool && { computerUse: true }) }));
      },
    }));
    return askEach(this.chat, this.prompt, questions);
  }
}
