import { isDifference, type Metric } from "@tandem/core/scoring";
import { label, percent, signed } from "#ui/format.ts";

/** What a metric is called and means, where its key does not say enough. */
const known = new Map<string, { name?: string; help: string }>(
  Object.entries({
    successRate: { help: "The share of episodes that were solved. Each task counts the same." },
    stepSuccess: { help: "The share of recorded steps at which the action was right." },
    gainOverPlainFineTuning: {
      name: "Gain over plain fine-tuning",
      help: "Against fine-tuning alone, for as many gradient steps.",
    },
    gainOverFirstAgent: {
      name: "Gain over the first agent",
      help: "Against the agent after its first fine-tuning, before any GRPO.",
    },
    gainOnSteps: {
      name: "Gain on recorded steps",
      help: "The step success that the critic adds on the held-out steps.",
    },
    gainOverEndToEnd: {
      name: "Gain over end to end",
      help: "Against one model that points by itself, trained for as many steps.",
    },
    gainFromOtherPools: {
      name: "Gain from the other pools",
      help: "The gain of the same run, started from the other first pools.",
    },
    gainFromGrpo: {
      name: "Gain from GRPO",
      help: "Against the same model after fine-tuning alone.",
    },
    gainOverShuffledScreens: {
      name: "Gain over shuffled screens",
      help: "Against the same agent when it is shown other steps' screens: what looking is worth.",
    },
    criticAccuracy: {
      help: "How often the critic's verdict on held-out candidates is true, with right and wrong ones weighing the same.",
    },
    firstCandidate: {
      name: "Without the critic",
      help: "The same planner taking its first candidate.",
    },
    oracle: {
      name: "Oracle among candidates",
      help: "How often any candidate was right: the most that a critic could reach.",
    },
    plainAttempts: {
      name: "Retries without reflection",
      help: "The same agent with as many attempts, which learn nothing from each other.",
    },
    harmRate: {
      name: "Harm",
      help: "Episodes that left wrong data: a change that is not allowed, a wrong value, or half a job.",
    },
    harmRateWithoutCritic: {
      name: "Harm without the critic",
      help: "The same planner taking its first candidate.",
    },
    vetoRate: {
      name: "Vetoed",
      help: "Episodes that ended because the critic stopped a write, rightly or not.",
    },
    successRateWithoutVeto: {
      name: "Success without the veto",
      help: "The critic still picks each action, but stops no write.",
    },
    gainFromVeto: {
      name: "Gain from the veto",
      help: "In success. A veto fails its episode, so this is what the veto costs.",
    },
    harmRateWithoutVeto: {
      name: "Harm without the veto",
      help: "The critic still picks each action, but stops no write.",
    },
    harmPreventedByVeto: {
      name: "Harm that the veto prevented",
      help: "Harm without the veto less harm with it, on the same tasks and seeds.",
    },
    gaveUpRate: { name: "Gave up", help: "Episodes in which the agent gave up, rightly or not." },
    falseClaimRate: {
      name: "False claims",
      help: "Episodes that failed, though the agent said that it was done.",
    },
    shownWordingSuccessRate: {
      name: "In the shown wording",
      help: "Success on new records, where each job is asked for as it was demonstrated.",
    },
    neverShownHarmRate: {
      name: "Harm on jobs never shown",
      help: "Episodes that left wrong data, where the agent was taught without the job that is asked for.",
    },
    rankerRecall: { help: "How often the target was still there after the screen was cut down." },
  }),
);

export const metricName = (metric: string): string => known.get(metric)?.name ?? label(metric);

export const metricHelp = (metric: string): string | undefined => known.get(metric)?.help;

export function metricValue(name: string, { value }: Metric): string {
  return isDifference(name) ? `${signed(value)} points` : percent(value);
}
