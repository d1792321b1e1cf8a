import { sum } from "@tandem/core/common";
import { softwareSchema } from "@tandem/core/experiments";
import {
  type AgentView,
  type Ancestor,
  type Database,
  findAgentOrigin,
  findDatasetMaker,
  getDataset,
  listAncestry,
} from "@tandem/db";
import { z } from "zod";
import { documentOf, documentSchema } from "./run-document.ts";

const runSchema = z
  .object({ id: z.uuid(), name: z.string() })
  .nullable()
  .describe("The first run that asked for it. Null when there is none, or it was deleted.");

const ancestorSchema = z.object({
  id: z.string(),
  backend: z.string(),
  operation: z.string().nullable().describe("Null for a model that was not made here."),
  title: z.string().nullable(),
  run: runSchema,
  settings: z.record(z.string(), z.number()).describe("The stage's figures, its seed among them."),
  dataset: z.string().nullable().describe("The id of what it was trained on."),
  split: z.string().nullable(),
});

const datasetSchema = z.object({
  id: z.string(),
  name: z.string().nullable().describe("Null for a run's working dataset."),
  origin: z.string().describe("The format that it was read from, or the recipe that made it."),
  steps: z.int(),
  tasks: z.int().describe("How many live tasks its episodes were played on."),
  title: z.string().nullable().describe("Of the stage that made it."),
  run: runSchema,
});

export const lineageSchema = z.object({
  models: z.array(
    z.object({
      role: z.string(),
      ancestry: z.array(ancestorSchema).describe("The model, its parent, and so on."),
    }),
  ),
  datasets: z.array(datasetSchema),
  repeat: z
    .object({ experiment: documentSchema, software: z.array(softwareSchema) })
    .nullable()
    .describe("What it takes to make the agent again. Null when no run made it."),
});
export type Lineage = z.infer<typeof lineageSchema>;

const inputSchema = z.looseObject({
  network: z.record(z.string(), z.unknown()).catch({}),
  data: z
    .object({ selection: z.object({ split: z.string() }) })
    .optional()
    .catch(undefined),
});

function describe({ id, backend, datasetId, stage }: Ancestor): z.infer<typeof ancestorSchema> {
  const { network, data, ...input } = inputSchema.parse(stage?.input ?? {});
  const figures = Object.entries({ ...network, ...input }).flatMap(([name, value]) =>
    typeof value === "number" ? [[name, value]] : [],
  );
  return {
    id,
    backend,
    operation: stage?.operation ?? null,
    title: stage?.title ?? null,
    run: stage?.run ?? null,
    settings: Object.fromEntries(figures),
    dataset: datasetId,
    split: data?.selection.split ?? null,
  };
}

async function describeDataset(db: Database, id: string): Promise<z.infer<typeof datasetSchema>> {
  const { name, origin, statistics, tasks } = await getDataset(db, id);
  const maker = await findDatasetMaker(db, id);
  return {
    id,
    name: name === id ? null : name,
    origin,
    steps: sum(Object.values(statistics).map(({ steps }) => steps)),
    tasks: tasks.length,
    title: maker?.title ?? null,
    run: maker?.run ?? null,
  };
}

export async function lineageOf(db: Database, agent: AgentView): Promise<Lineage> {
  const own = [agent.planner, agent.grounder ?? [], agent.guidance?.critic ?? []].flat();
  const models = await Promise.all(
    own.map(async ({ id, role }) => ({
      role,
      ancestry: (await listAncestry(db, id)).map(describe),
    })),
  );
  const used = models.flatMap(({ ancestry }) => ancestry.flatMap(({ dataset }) => dataset ?? []));
  const run = await findAgentOrigin(db, agent);
  return {
    models,
    datasets: await Promise.all([...new Set(used)].map((id) => describeDataset(db, id))),
    repeat: run ? { experiment: await documentOf(db, run, "exact"), software: run.software } : null,
  };
}
