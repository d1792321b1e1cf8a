import { modelRoles } from "@tandem/core/agents";
import { unknownValue } from "@tandem/core/common";
import {
  connectionSchema,
  dailyCapSchema,
  endpointSourceSchema,
  limitsSchema,
  pricesSchema,
} from "@tandem/core/llm";
import {
  type Database,
  type Endpoint,
  findEndpoint,
  getEndpointVersion,
  isArchived,
  listEndpoints,
  listStagesOfOperation,
  spentToday,
} from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { archived, moment } from "../api/schemas.ts";
import { systemRecipeSchema, viewSystemRun } from "../runs/experiment-view.ts";

const asked = endpointSourceSchema.omit({ endpoint: true });

export const versionSchema = asked.extend({
  id: z.string().describe("The id of this version's model."),
  createdAt: moment,
});

export const testSchema = systemRecipeSchema.extend({
  found: connectionSchema.nullable().describe("Null until the test has ended."),
});

/** Its key is not part of it. */
export const endpointSchema = asked
  .extend({
    id: z.uuid(),
    name: z.string(),
    role: z.enum(modelRoles),
    url: z.string(),
    archived,
    hasKey: z.boolean(),
    limits: limitsSchema,
    prices: pricesSchema.nullable(),
    dailyCap: dailyCapSchema,
    spentToday: z.number().describe("In US dollars, since 00:00 UTC."),
    modelId: z.string().describe("The id of its newest version's model."),
    test: testSchema
      .nullable()
      .describe("Its newest connection test, unless it has changed since."),
    createdAt: moment,
  })
  .meta({ id: "Endpoint" });

export async function viewTest(db: Database, id: string): Promise<z.infer<typeof testSchema>> {
  const run = await viewSystemRun(db, "test-endpoint", id);
  const [stage] =
    run.status === "succeeded" ? await listStagesOfOperation(db, id, "testEndpoint") : [];
  return { ...run, found: stage ? connectionSchema.parse(stage.output) : null };
}

export async function viewEndpoint(
  db: Database,
  { sealedKey, testId, ...endpoint }: Endpoint,
): Promise<z.infer<typeof endpointSchema>> {
  return {
    ...(await getEndpointVersion(db, endpoint.modelId)),
    ...endpoint,
    archived: await isArchived(db, "model", endpoint.name),
    hasKey: sealedKey !== null,
    spentToday: (await spentToday(db, endpoint.id)).spent,
    test: testId ? await viewTest(db, testId) : null,
  };
}

/** By its id or its name. */
export async function requireEndpoint(db: Database, reference: string): Promise<Endpoint> {
  const endpoint = await findEndpoint(db, reference);
  if (endpoint) return endpoint;
  const names = (await listEndpoints(db)).map(({ name }) => name);
  throw new TRPCError({ code: "NOT_FOUND", message: unknownValue("endpoint", reference, names) });
}
