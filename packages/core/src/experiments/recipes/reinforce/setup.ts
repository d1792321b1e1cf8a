import { isReference, type RegisteredAgent } from "../../../agents/index.ts";
import { InputError } from "../../../common/index.ts";
import { requireDisposable, type Suite, selectTasks } from "../../../environments/index.ts";
import type { InputOf } from "../../operations/operations.ts";
import { type RecipeInputs, required } from "../recipe.ts";
import { checkTrainable, modelFor, type Start, startFrom } from "../start.ts";
import type { ReinforceSettings } from "./settings.ts";

/** Imitation leaves a compact planner so sure of itself that at 1 most of its groups are flat. */
const COMPACT_TEMPERATURE = 1.5;

/** The settings, with what their names mean. */
export interface ReinforceSetup {
  settings: ReinforceSettings;
  agent: RegisteredAgent;
  suite: Suite;
  tasks: readonly string[];
  start: Start;
  temperature: number;
  learningRate: number;
  critic: InputOf<"rollout">["critic"];
}

/** Throws `InputError`. */
export function setupOf(settings: ReinforceSettings, inputs: RecipeInputs): ReinforceSetup {
  const [agent, suite] = [required(inputs.agent), required(inputs.suite)];
  requireDisposable(suite, "suite");
  if (isReference(agent.spec))
    throw InputError.at("agent", "reference plays scripted solutions, and cannot be trained.");
  const { lora, batchSize, grpo, criticWeight: weight } = settings;
  const { planner, grounder, guidance } = agent.spec;
  const facts = required(inputs.models.get(planner));
  const start = startFrom(facts, "agent", { lora, ...grpo }, grounder === null);
  checkTrainable([start], { lora, batchSize });

  const isAdapted = start.training === "lora";
  const named = settings.critic && modelFor("critic", "critic", settings.critic, inputs.models);
  const model = named ? named.id : guidance?.critic;
  return {
    settings,
    agent,
    suite,
    tasks: selectTasks(suite, settings.tasks, "tasks"),
    start,
    temperature: settings.temperature ?? (isAdapted ? 1 : COMPACT_TEMPERATURE),
    learningRate: isAdapted ? lora.grpoLearningRate : grpo.learningRate,
    critic: model && weight > 0 ? { model, rules: guidance?.rules ?? [], weight } : undefined,
  };
}
