import type { AgentSpec } from "../../../agents/index.ts";
import { balancedAccuracy } from "../../../learning/index.ts";
import { rateOf } from "../../../scoring/index.ts";
import type { CurvePoint } from "../../experiment.ts";
import type { Lab } from "../../lab.ts";
import { type Measurement, measure, type OfflineEvaluation } from "../evaluate-offline.ts";
import { assessCritic, heldOutCandidates } from "./accuracy.ts";
import type { CriticSetup } from "./setup.ts";

/** A model, and its score on validation data. */
interface ScoredModel<Model> {
  model: Model;
  /** Null for a critic whose candidates are all right or all wrong. */
  score: number | null;
}

/** The challenger takes over unless it is worse. */
export async function promote<Model>(
  lab: Lab,
  what: string,
  incumbent: ScoredModel<Model>,
  challenger: ScoredModel<Model>,
): Promise<ScoredModel<Model>> {
  if (challenger.score === null || incumbent.score === null) {
    await lab.warn(
      `${what} is promoted untested: the validation candidates are all right or all wrong, so no accuracy can be measured.`,
    );
    return challenger;
  }
  const promoted = challenger.score >= incumbent.score;
  const scores = [challenger.score, incumbent.score]
    .map((score) => `${(100 * score).toFixed(1)}%`)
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
      return { model, score: balancedAccuracy(findings)?.value ?? null };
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
      const validated = (series: string, y: number | null): CurvePoint[] =>
        y === null ? [] : [{ ...point, chart: "On validation data", series, y }];
      await lab.plot([
        { ...point, chart: "Held-out step success", series: "agent", y: value, low, high },
        ...validated("agent's step success", agent.score),
        ...validated("critic's accuracy", critic.score),
      ]);
      return measured;
    },
  };
}
