import { sum } from "@tandem/core/common";
import { FULL_REWARD } from "@tandem/core/environments";
import { liveScreenSchema } from "@tandem/core/gui";
import { taskTallySchema } from "@tandem/core/learning";
import {
  type Database,
  findWatchedStage,
  listJobOutputs,
  listOutcomes,
  type WatchedStage,
} from "@tandem/db";
import { z } from "zod";

const soFarSchema = z.object({
  unit: z.enum(["episode", "seed"]).describe("Exploring tries a seed several times."),
  tried: z.int(),
  solved: z.int().describe("With the full reward."),
  planned: z.int().nullable().describe("Null when exploring, whose budget is in steps."),
});

export const liveViewSchema = liveScreenSchema.extend({
  key: z.string(),
  title: z.string(),
  isPlaying: z.boolean().describe("Otherwise it is the last stage that played."),
  soFar: soFarSchema.nullable().describe("Null for a stage that scores nothing."),
});

const assignmentSchema = z.object({ tasks: z.array(z.string()), seeds: z.array(z.number()) });
const talliedSchema = z.object({ tally: taskTallySchema });

async function scoreSoFar(
  db: Database,
  { key, operation, input }: WatchedStage,
): Promise<z.infer<typeof soFarSchema> | null> {
  if (operation === "explore") {
    const tallies = (await listJobOutputs(db, key)).map((each) => talliedSchema.parse(each).tally);
    const total = (name: "tried" | "solved"): number => sum(tallies.map((tally) => tally[name]));
    return { unit: "seed", tried: total("tried"), solved: total("solved"), planned: null };
  }
  const { data: assignment } = assignmentSchema.safeParse(input);
  if (!assignment) return null;
  const outcomes = await listOutcomes(db, key);
  return {
    unit: "episode",
    tried: outcomes.length,
    solved: outcomes.filter(({ reward }) => reward >= FULL_REWARD).length,
    planned: assignment.tasks.length * assignment.seeds.length,
  };
}

export async function liveViewOf(
  db: Database,
  experimentId: string,
): Promise<z.infer<typeof liveViewSchema> | null> {
  const stage = await findWatchedStage(db, experimentId);
  return stage ? { ...stage, ...stage.shown, soFar: await scoreSoFar(db, stage) } : null;
}
