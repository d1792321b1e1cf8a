import { z } from "zod";
import { at } from "../common/index.ts";
import { type Dataset, datasetStatisticsSchema, shardSchema } from "./dataset.ts";
import { everyStage, type Lab } from "./lab.ts";
import { type OperationName, operations } from "./operations/operations.ts";

const STAGES_AT_ONCE = 200;

/** The least value that tells of success: one of everything, and no flag set. */
function sampleOf(schema: unknown): unknown {
  if (schema instanceof z.ZodObject)
    return Object.fromEntries(Object.entries(schema.shape).map(([k, of]) => [k, sampleOf(of)]));
  if (schema instanceof z.ZodArray) return [sampleOf(schema.element)];
  if (schema instanceof z.ZodTuple) return schema.def.items.map(sampleOf);
  if (schema instanceof z.ZodNullable || schema instanceof z.ZodReadonly)
    return sampleOf(schema.unwrap());
  if (schema instanceof z.ZodUnion) return sampleOf(at(schema.options, 0));
  if (schema instanceof z.ZodEnum) return at(schema.options, 0);
  if (schema instanceof z.ZodLiteral) return schema.value;
  if (schema instanceof z.ZodRecord) return {};
  if (schema instanceof z.ZodString) return "sample";
  if (schema instanceof z.ZodNumber) return 1;
  return schema instanceof z.ZodBoolean ? false : undefined;
}

const sample = <T>(schema: z.ZodType<T>): T => schema.parse(sampleOf(schema));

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
    ...everyStage((operation) => async () => {
      // The largest sweeps take seconds, in which a server must go on answering.
      if (asked.push(operation) % STAGES_AT_ONCE === 0) await new Promise((go) => setTimeout(go));
      return sample(operations[operation].output);
    }),
    experimentName: "dry run",
    runId: "dry run",
    within: () => lab,
    registerAgent: async (name, spec) => ({ id: name, name, version: 1, spec }),
    getDataset: async (id) => exploredDataset(id),
    read: async (_, schema) => sample(schema),
    nameDataset: ignore,
    report: ignore,
    publish: ignore,
    plot: ignore,
    log: ignore,
    warn: ignore,
  };
  await run(lab);
  return asked;
}
