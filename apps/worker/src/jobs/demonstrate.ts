import { type Label, siteOf } from "@tandem/core/agents";
import { Random } from "@tandem/core/common";
import { demonstrationLabels, pickEpisodes } from "@tandem/core/learning";
import { oneJob } from "./handler.ts";
import { writeLabels } from "./support/labels.ts";
import { loadSteps } from "./support/training.ts";

export const demonstrate = oneJob(
  "demonstrate",
  async ({ data: view, stepsPerSite, rules, seed }, context) => {
    const { data, notes } = await loadSteps(view, seed, context);
    for (const note of notes) context.warn(note);
    const episodes =
      stepsPerSite === null
        ? null
        : pickEpisodes(data, stepsPerSite, new Random("demonstrations", seed));
    const picked = new Set(episodes);
    const steps = episodes ? data.filter(({ step }) => picked.has(step.episode)) : data;

    const labels = demonstrationLabels(steps, rules, new Random("negatives", seed));
    const write = (kind: Label["kind"]): Promise<string[]> =>
      writeLabels(
        context.store.blobs,
        labels.filter((label) => label.kind === kind),
      );
    return {
      episodes,
      steps: steps.length,
      sites: [...new Set(steps.flatMap(({ step }) => siteOf(step) ?? []))].sort(),
      demonstrations: await write("demonstration"),
      easy: await write("easy"),
      hard: await write("hard"),
    };
  },
);
