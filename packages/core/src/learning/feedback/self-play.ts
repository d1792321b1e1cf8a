import {
  type Agent,
  type Case,
  type Critic,
  criticise,
  type Judge,
  type Label,
  type Observation,
  type ObservedStep,
  propose,
  type Rule,
  rulesFor,
  siteOf,
} from "../../agents/index.ts";
import { at, groupBy } from "../../common/index.ts";
import { actionKey, stepKey } from "../../gui/index.ts";

interface SelfPlayModels {
  agent: Agent;
  candidates: number;
  critic?: Critic;
  judge: Judge;
  rules: readonly Rule[];
}

/** What a judge may look up about a step. */
export function recordOf({ step, earlier = [] }: ObservedStep): Case["record"] {
  return { step, earlier };
}

export function isDisputed({ critique, right }: Label): boolean {
  return critique !== undefined && critique.accepted !== right;
}

/** Every label of the steps on which the judge overruled a verdict, or rejected a correction. */
export function onDisputedSteps(labels: readonly Label[]): Label[] {
  const overruled = (label: Label): boolean =>
    isDisputed(label) || (label.kind === "correction" && !label.right);
  const steps = groupBy(labels, stepKey);
  return [...steps.values()].filter((own) => own.some(overruled)).flat();
}

/**
 * The agent proposes actions on recorded screens, the critic gives its view, and the judge labels
 * them. An action on which the judge fails gets no label: its cause is returned instead.
 */
export async function selfPlay(
  steps: readonly ObservedStep[],
  { agent, candidates: count, critic, judge, rules }: SelfPlayModels,
): Promise<{ labelled: { label: Label; observation: Observation }[]; failures: string[] }> {
  const situations = steps.map(({ step, observation }) => ({ observation, site: siteOf(step) }));
  const proposed = await propose(agent, situations, { count, unsure: true });
  const candidates = critic ? await criticise(critic, rules, situations, proposed) : proposed;

  const cases = steps.flatMap((observed, position) => {
    const corrected = new Set(
      at(candidates, position).flatMap(({ action }) => (action ? actionKey(action) : [])),
    );
    return at(candidates, position).flatMap(({ action, critique: whole }, rank) => {
      if (!action) return [];
      // A correction is judged once, and not at all if it is one of the candidates.
      const fresh =
        whole?.correction &&
        !corrected.has(actionKey(whole.correction)) &&
        corrected.add(actionKey(whole.correction));
      const critique = whole && { ...whole, correction: fresh ? whole.correction : undefined };
      const asked = {
        observation: observed.observation,
        action,
        critique,
        rules: rulesFor(rules, siteOf(observed.step)),
        record: recordOf(observed),
      };
      return [{ asked, step: observed.step, rank, whole }];
    });
  });
  const rulings = await judge.rule(cases.map(({ asked }) => asked));

  const labelled = cases.flatMap(
    (
      { asked: { observation, action, critique }, step: { episode, index }, rank, whole },
      position,
    ) => {
      const ruling = at(rulings, position);
      if ("failure" in ruling) return [];
      const common = { episode, index, source: judge.source };
      const labels: Label[] = [
        {
          ...common,
          action,
          right: ruling.right,
          complete: ruling.complete,
          kind: "moderate",
          rank,
          critique: whole,
        },
      ];
      if (critique?.correction && ruling.correctionRight !== undefined) {
        labels.push({
          ...common,
          action: critique.correction,
          right: ruling.correctionRight,
          kind: "correction",
        });
      }
      return labels.map((label) => ({ label, observation }));
    },
  );
  return {
    labelled,
    failures: rulings.flatMap((ruling) => ("failure" in ruling ? ruling.failure : [])),
  };
}
