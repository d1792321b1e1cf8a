import type { AgentSpec } from "../../../agents/index.ts";
import { Random, range } from "../../../common/index.ts";
import {
  FIRST_VALIDATION_SEED,
  FULL_REWARD,
  type LiveProtocolName,
  liveProtocols,
  type Suite,
  stopsByItselfUnder,
} from "../../../environments/index.ts";
import type { Lab } from "../../lab.ts";
import type { JudgeSpec } from "../../operations/critic-operations.ts";
import type { View } from "../../operations/operation-parts.ts";
import type { InputOf, OutputOf } from "../../operations/operations.ts";
import { required } from "../recipe.ts";
import { taughtTasks } from "../reference-steps.ts";
import { SKILLS_PROTOCOL } from "../skills.ts";
import type { CriticSettings } from "./settings.ts";
import type { CriticSetup } from "./setup.ts";

/** Clear of the first seeds, on which solutions are played. */
const FIRST_PRACTICE_SEED = 1000;

export function judgeOf(
  { settings: { judge }, heldOut, judgeModel }: CriticSetup,
  agent: AgentSpec,
): JudgeSpec {
  // Of its tries, only those that the checker rewarded are kept, and those are the reference.
  if (judge.kind === "reference" || judge.kind === "checker")
    return { kind: "reference", protocol: heldOut.protocol };
  if (judgeModel) return { kind: "endpoint", model: judgeModel };
  return {
    kind: "replay",
    agent,
    rollouts: judge.rollouts,
    maxSteps: liveProtocols.miniwob.maxSteps,
  };
}

/** The episodes of a view that the judge has time for. Each draw takes others. */
export function judgedShare(
  { settings: { judge, seed } }: CriticSetup,
  view: View,
  draw: number,
): View {
  if (judge.share === 1) return view;
  return {
    ...view,
    selection: { ...view.selection, sample: { share: judge.share, seed: `${seed}/${draw}` } },
  };
}

/** Has the agent's candidates labelled, and says how many the judge failed on. */
export async function selfPlay(
  lab: Lab,
  title: string,
  input: InputOf<"selfPlay">,
): Promise<OutputOf<"selfPlay">> {
  const played = await lab.selfPlay(title, input);
  const { labelled, disputed, unlabelled } = played.counts;
  const failed = `the judge left ${unlabelled} actions unlabelled: ${played.failures.join("; ")}`;
  await lab.log(
    `${title}: the judge labelled ${labelled} actions${input.critic ? `, and disagreed with the critic on ${disputed}` : ""}`,
  );
  if (unlabelled > 0) await lab.warn(`${title}: ${failed}`);
  return played;
}

/** The agent practises under the protocol that it is scored under. */
export const liveProtocolOf = ({ skills }: CriticSettings, suite: Suite): LiveProtocolName =>
  skills ? SKILLS_PROTOCOL : suite.protocol;

interface Practice {
  /** All training steps so far, for use with labels. */
  data: View;
  /** Those that this practice added. */
  added: View;
}

/**
 * The agent tries new seeds, in each of its jobs' training wordings, and does not give up for being
 * unsure. The tries that the checker rewards join the training steps. No recorded answer has a part.
 */
export async function practiseLive(
  lab: Lab,
  { settings, target }: CriticSetup,
  { agent, data, round }: { agent: AgentSpec; data: View; round: number },
): Promise<Practice> {
  const { suite } = required(target);
  const { episodes, rollouts: attempts } = settings.judge;
  const room = FIRST_VALIDATION_SEED - FIRST_PRACTICE_SEED - episodes;
  const first = FIRST_PRACTICE_SEED + new Random("practice", settings.seed, round).below(room);
  const protocol = liveProtocolOf(settings, suite);
  const title = `Round ${round}: try new seeds`;
  const tried = await lab.teach(title, {
    agent,
    tasks: taughtTasks(required(target)),
    seeds: range(episodes, first),
    maxSteps: suite.maxSteps,
    screenshots: settings.reference.screenshots,
    stopsByItself: stopsByItselfUnder(protocol),
    wordings: "all",
    persists: true,
    retry: { attempts, reflect: true, protocol },
    dataset: data.selection.dataset,
  });
  const dataset = tried.dataset ?? data.selection.dataset;
  const rewarded = tried.outcomes.filter(({ reward }) => reward >= FULL_REWARD);
  await lab.log(`${title}: the checker rewarded ${rewarded.length} of ${tried.outcomes.length}`);

  // Every try counts. Recorded steps outside the subset stay out, since they have no labels.
  const selection = { ...data.selection, dataset, subset: undefined };
  const added = rewarded.map(({ task, seed }) => `${task}/${seed}`);
  return {
    data: { ...data, selection },
    added: { ...data, selection: { ...selection, episodes: added } },
  };
}
