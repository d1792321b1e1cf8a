import {
  type Agent,
  type AgentSpec,
  type Critic,
  type Grounder,
  isReference,
  type Planner,
} from "../agents/index.ts";
import { withinLiveLimit } from "../heuristics/index.ts";

/** Gives a model in its role, by its id. */
export interface ModelSource {
  planner(id: string): Promise<Planner>;
  grounder(id: string): Promise<Grounder>;
  critic(id: string): Promise<Critic>;
}

export async function assembleAgent(spec: AgentSpec, models: ModelSource): Promise<Agent> {
  const { planner, grounder, avoidRepeats, guidance } = spec;
  const loaded = await models.planner(planner);
  return {
    planner: loaded,
    grounder: grounder === null ? undefined : await models.grounder(grounder),
    avoidRepeats,
    playsSolutions: isReference(spec),
    view: loaded.readsWholeScreen ? undefined : withinLiveLimit,
    guidance: guidance && { ...guidance, critic: await models.critic(guidance.critic) },
  };
}
