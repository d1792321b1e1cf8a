import type { AgentSpec } from "../../../agents/index.ts";
import { balancedAccuracy } from "../../../learning/index.ts";
import { rateOf } from "../../../scoring/index.ts";
import type { Lab } from "../../lab.ts";
import { type Measurement, measure, type OfflineEvaluation } from "../evaluate-offline.ts";
import { assessCritic, heldOutCandidates } from "./accuracy.ts";
import type { CriticSetup } from "./setup.ts";

/** A model, and its score on validation data. */
interface ScoredModel<Model> {
  model: Model;
  score: number;
}

/** The challenger takes over only if it is no worse. */
export async function promote<Model>(
  lab: Lab,
  what: string,
  incumbent: ScoredModel<Model>,
  challenger: ScoredModel<Model>,
): Promise<ScoredModel<Model>> {
  const promoted = challenger.score >= incumbent.score;
  const scores = [challenger, incumbent]
    .map(({ score }) => `${(100 * score).toFixed(1)}%`)
    .join(" against ");
  await lab.log(`${what} is ${promoted ? "" : "not "}promoted: ${scores} on validation data`);
  return promoted ? challenger : incumbent;
}

export interface Validation {
  agent(round: number, model: AgentSpec): Promise<ScoredModel<AgentSpec>>;
  critic(round: number, model: string): Promise<ScoredModel<string>>;
  /** Scores the reigning agent on the held-out split, for the curve. Nothing is decided by it. */
  plot(
    round: number,
    agent: ScoredModel<AgentSpec>,
    critic: ScoredModel<string>,
  ): Promise<Measurement>;
}

/** Every round's critic is validated on the same actions: the first agent's candidates. */
export async function openValidation(
  lab: Lab,
  setup: CriticSetup,
  validation: OfflineEvaluation,
  candidates: number,
): Promise<Validation> {
  const labels = await heldOutCandidates(
    lab,
    "Label validation candidates",
    setup,
    validation.view,
    candidates,
  );
  return {
    async agent(round: number, model: AgentSpec): Promise<ScoredModel<AgentSpec>> {
      const { score } = await measure(
        lab,
        `round ${round}'s agent on validation data`,
        model,
        validation,
      );
      return { model, score: rateOf(score.items).value };
    },
    async critic(round: number, model: string): Promise<ScoredModel<string>> {
      const findings = await assessCritic(lab, `Round ${round}: validate the critic`, {
        critic: model,
        data: validation.view,
        labels,
        rules: setup.rules,
        judge: null,
      });
      return { model, score: balancedAccuracy(findings)?.value ?? 0 };
    },
    async plot(
      round: number,
      agent: ScoredModel<AgentSpec>,
      critic: ScoredModel<string>,
    ): Promise<Measurement> {
      const measured = await measure(
        lab,
        `the agent after round ${round}`,
        agent.model,
        setup.heldOut,
      );
      const { value, low, high } = rateOf(measured.score.items);
      const point = { axis: "round", unit: "rate", x: round } as const;
      await lab.plot([
        { ...point, chart: "Held-out step success", series: "agent", y: value, low, high },
        { ...point, chart: "On validation data", series: "agent's step success", y: agent.score },
        { ...point, chart: "On validation data", series: "critic's accuracy", y: critic.score },
      ]);
      return measured;
    },
  };
}
