import { z } from "zod";
import { agentSpecSchema, ruleSchema } from "../../agents/index.ts";
import { offlineProtocolNames } from "../../scoring/index.ts";
import { count, trained, training, viewSchema } from "./operation-parts.ts";

const judgeSpecSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("reference"), protocol: z.enum(offlineProtocolNames) }),
  z.object({ kind: z.literal("replay"), agent: agentSpecSchema, rollouts: count, maxSteps: count }),
  /** `model` is the id of a registered judge. */
  z.object({ kind: z.literal("endpoint"), model: z.string() }),
]);
export type JudgeSpec = z.infer<typeof judgeSpecSchema>;

const rules = z.array(ruleSchema);
/** Blobs of labels. A later label replaces an earlier one for the same action. */
const labels = z.array(z.string());

export const criticOperations = {
  /** What the team has told the lab by now. `asker` is unique, so that only a replay gets the same. */
  consult: {
    input: z.object({ asker: z.string(), datasets: z.array(z.string()) }),
    output: z.object({ rules, settled: labels, settledCount: count }),
  },
  /** Picks the demonstrations, and labels their actions, with easy and hard negatives. */
  demonstrate: {
    input: z.object({ data: viewSchema, stepsPerSite: count.nullable(), rules, seed: count }),
    output: z.object({
      /** Null when all were taken. */
      episodes: z.array(z.string()).nullable(),
      steps: count,
      sites: z.array(z.string()),
      demonstrations: labels,
      easy: labels,
      hard: labels,
    }),
  },
  /** An agent's candidates on recorded screens, labelled by a judge. */
  selfPlay: {
    input: z.object({
      data: viewSchema,
      agent: agentSpecSchema,
      candidates: count,
      /** With a critic, its disagreements with the judge also join the review queue. */
      critic: z.string().nullable(),
      judge: judgeSpecSchema,
      rules,
    }),
    output: z.object({
      labels,
      disputed: labels,
      counts: z.object({ labelled: count, disputed: count, unlabelled: count }),
      /** A few of the reasons why the judge gave no label. */
      failures: z.array(z.string()),
    }),
  },
  /** Trains a critic by squared error, and then by reinforcement. */
  trainCritic: {
    input: z.object({
      ...training,
      labels,
      rules,
      reinforceSteps: count,
      withoutSites: z.array(z.string()),
    }),
    output: trained,
  },
  /** A critic's verdicts on labelled actions. */
  assessCritic: {
    input: z.object({
      critic: z.string(),
      data: viewSchema,
      labels,
      rules,
      judge: judgeSpecSchema.nullable(),
    }),
    /** Blobs, each of a list of `AssessedLabel`. */
    output: z.object({ findings: z.array(z.string()) }),
  },
};
