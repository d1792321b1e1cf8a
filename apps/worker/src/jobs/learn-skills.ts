import {
  EntailmentModel,
  fromOnnx,
  learnSkills as learn,
  rewordingOf,
  type Skill,
  templateOf,
  withSkills,
} from "@tandem/compact";
import { siteOf } from "@tandem/core/agents";
import { at, InputError, sum } from "@tandem/core/common";
import { type InputOf, splitsTouched } from "@tandem/core/experiments";
import type { Step } from "@tandem/core/gui";
import { endorsedEpisodes } from "@tandem/core/learning";
import { type Chat, reword } from "@tandem/core/llm";
import { childOf, getDataset, getModel, joinExposures, saveModel, weightsOf } from "@tandem/db";
import { compactContents } from "../models/compact/trainer.ts";
import { endpointChat } from "../models/endpoint/backend.ts";
import { pulsingUntil } from "../runner/pulse.ts";
import { type JobContext, oneJob } from "./handler.ts";
import { readLabels } from "./support/labels.ts";
import { readSelection, shardsOf } from "./support/steps.ts";

/** Learning holds whole screens in memory, and compares each job's with all the others. */
const MOST_STEPS = 5_000;
const REWORDINGS = 6;

async function demonstrated(
  { selection, without, labels: blobs }: InputOf<"learnSkills">,
  context: JobContext,
): Promise<Step[]> {
  const { store } = context;
  const labels = blobs && (await readLabels(store.blobs, blobs));
  const steps: Step[] = [];
  for await (const shard of readSelection(store, selection, await shardsOf(store, selection))) {
    context.progress(0);
    const taken = (labels ? endorsedEpisodes(shard, labels) : shard).flatMap(({ step }) =>
      [step.tags?.task, siteOf(step)].some((name) => name && without.includes(name)) ? [] : step,
    );
    // Practice comes after the demonstrations, and may go on for ever.
    if (labels && steps.length + taken.length > MOST_STEPS) {
      context.warn(`Skills are learned from the first ${steps.length} endorsed steps only.`);
      break;
    }
    steps.push(...taken);
    if (steps.length > MOST_STEPS)
      throw InputError.at(
        "demonstrations",
        `has more than ${MOST_STEPS} steps. Five episodes of each job are enough.`,
      );
  }
  return steps;
}

async function reworded(skills: readonly Skill[], chat: Chat): Promise<Skill[]> {
  const written = await reword(chat, skills.map(templateOf), REWORDINGS);
  return skills.map((skill, index) => {
    const more = at(written, index).map((template) => rewordingOf(template, skill));
    return {
      ...skill,
      wordings: [...skill.wordings, ...more.filter((each) => each !== undefined)],
    };
  });
}

export const learnSkills = oneJob("learnSkills", async (input, context) => {
  const { store, stageKey, requestKey } = context;
  const { selection, without, rewriter } = input;
  const parent = await getModel(store.db, input.model);
  const dataset = await getDataset(store.db, selection.dataset);
  await pulsingUntil(EntailmentModel.shared());
  const learned = await learn(await demonstrated(input, context), context.progress);
  const chat = rewriter && (await endpointChat({ store, job: context }, rewriter));
  const skills = chat ? await reworded(learned.skills, chat) : learned.skills;

  const start = fromOnnx(await store.blobs.get(weightsOf(parent)));
  const splits = splitsTouched(dataset, selection).map((split) => ({ dataset: dataset.id, split }));
  const tasks = dataset.tasks.filter((task) => !without.includes(task));
  const child = {
    ...childOf(parent),
    ...(await compactContents(store.blobs, withSkills(start, skills, input.confidence))),
    finishes: parent.role === "planner",
    repeats: false,
    stageKey,
    device: "cpu",
    datasetId: dataset.id,
    exposure: joinExposures([parent.exposure, { tasks, splits }]),
  };
  return {
    model: await saveModel(store.db, child, requestKey),
    skills: skills.map((skill) => ({
      template: templateOf(skill),
      wordings: skill.wordings.length,
      demonstrations: sum(skill.routes.map((route) => route.demonstrations)),
    })),
    warnings: learned.warnings,
  };
});
