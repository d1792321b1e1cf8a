import { z } from "zod";
import { at } from "../common/index.ts";
import { outcomeRecordSchema } from "../scoring/index.ts";
import { type Dataset, datasetStatisticsSchema, shardSchema } from "./dataset.ts";
import { everyStage, type Lab } from "./lab.ts";
import { type OperationName, operations } from "./operations/operations.ts";

const STAGES_AT_ONCE = 200;
const playedSchema = z.object({ tasks: z.array(z.string()) });

/** The least value that tells of success: one of everything, and no flag set. */
function sampleOf(schema: unknown, task: string): unknown {
  const part = (of: unknown): unknown => sampleOf(of, task);
  if (schema instanceof z.ZodObject) {
    const parts = Object.fromEntries(Object.entries(schema.shape).map(([k, of]) => [k, part(of)]));
    return schema === outcomeRecordSchema ? { ...parts, task } : parts;
  }
  if (schema instanceof z.ZodArray) return [part(schema.element)];
  if (schema instanceof z.ZodTuple) return schema.def.items.map(part);
  if (schema instanceof z.ZodNullable || schema instanceof z.ZodReadonly)
    return part(schema.unwrap());
  if (schema instanceof z.ZodUnion) return part(at(schema.options, 0));
  if (schema instanceof z.ZodEnum) return at(schema.options, 0);
  if (schema instanceof z.ZodLiteral) return schema.value;
  if (schema instanceof z.ZodRecord) return {};
  if (schema instanceof z.ZodString) return "sample";
  if (schema instanceof z.ZodNumber) return 1;
  return schema instanceof z.ZodBoolean ? false : undefined;
}

const sample = <T>(schema: z.ZodType<T>, task = "sample"): T =>
  schema.parse(sampleOf(schema, task));

function exploredDataset(id: string): Dataset {
  const bySplit = <T>(part: T): Record<string, T> => ({
    train: part,
    validation: part,
    test: part,
  });
  return {
    id,
    name: id,
    protocol: "tandem",
    tasks: [],
    manifest: { splits: bySplit([sample(shardSchema)]) },
    statistics: bySplit(sample(datasetStatisticsSchema)),
  };
}

/**
 * The stages that a recipe will ask for, which progress is measured against. It is run on a lab
 * that does and stores nothing, and answers each stage with a sample of its output's schema.
 */
export async function dryRun(run: (lab: Lab) => Promise<unknown>): Promise<OperationName[]> {
  const asked: OperationName[] = [];
  const ignore = async (): Promise<void> => {};
  const lab: Lab = {
    ...everyStage((operation) => async (_, input) => {
      // The largest sweeps take seconds, in which a server must go on answering.
      if (asked.push(operation) % STAGES_AT_ONCE === 0) await new Promise((go) => setTimeout(go));
      // An episode is of a task that was asked for, so that those of several stages can be scored together.
      return sample(operations[operation].output, playedSchema.safeParse(input).data?.tasks[0]);
    }),
    experimentName: "dry run",
    runId: "dry run",
    within: () => lab,
    registerAgent: async (name, spec) => ({ id: name, name, version: 1, spec }),
    getDataset: async (id) => exploredDataset(id),
    read: async (_, schema) => sample(schema),
    nameDataset: ignore,
    addSuite: ignore,
    report: ignore,
    publish: ignore,
    plot: ignore,
    log: ignore,
    warn: ignore,
  };
  await run(lab);
  return asked;
}
