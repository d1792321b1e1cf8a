import { backends, guidanceSchema, modelRoles, type RegisteredAgent } from "@tandem/core/agents";
import { unknownValue } from "@tandem/core/common";
import { servingTraitsSchema } from "@tandem/core/serving";
import {
  type AgentView,
  type Database,
  describeRuns,
  findAgent,
  getAgentView,
  isArchived,
  listAgentNames,
  listAgentVersions,
  listAgentViews,
  listResultViews,
  traitsOf,
} from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { portableModels } from "../../models/portable.ts";
import { lineageOf, lineageSchema } from "../../runs/lineage.ts";
import {
  archived,
  assetsRequest,
  lookupText,
  moment,
  pageSchema,
  resultSchema,
  withArchiveFilter,
} from "../schemas.ts";
import { route, router } from "../trpc.ts";

const modelSchema = z.object({
  id: z.string(),
  role: z.enum(modelRoles),
  backend: z.enum(backends),
  parameterCount: z.int().nullable(),
  device: z.string().nullable().describe("Where it was trained. Null for an untrained model."),
  datasetId: z.string().nullable(),
  exposure: z.object({ tasks: z.array(z.string()) }).describe("What it and its ancestors saw."),
});

const agentSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  version: z.int(),
  planner: modelSchema,
  grounder: modelSchema.nullable(),
  guidance: guidanceSchema
    .extend({ critic: modelSchema })
    .nullable()
    .describe("The critic that chooses among its planner's candidates, if it has one."),
  avoidRepeats: z.boolean(),
  experimentId: z.uuid().nullable(),
  createdAt: moment,
});

const listedSchema = agentSchema.extend({
  target: z
    .string()
    .nullable()
    .describe("The dataset or suite of the run that made it, if one did."),
  submittedBy: z.string().nullable().describe("Who launched that run."),
});

export const agentReference = lookupText.describe("NAME, or NAME@2 for one version.");
export const byAgentName = z.strictObject({ name: agentReference });

export async function requireAgent(db: Database, name: string): Promise<RegisteredAgent> {
  const agent = await findAgent(db, name);
  if (agent) return agent;
  const message = unknownValue("agent", name, await listAgentNames(db));
  throw new TRPCError({ code: "NOT_FOUND", message });
}

async function viewAgent(db: Database, name: string): Promise<AgentView> {
  return getAgentView(db, (await requireAgent(db, name)).id);
}

export const agentsRouter = router({
  list: route("read", "GET", "/agents", "List the newest version of every agent")
    .input(assetsRequest)
    .output(pageSchema(listedSchema))
    .query(async ({ ctx: { db }, input }) => {
      const page = await listAgentViews(db, withArchiveFilter(input));
      const runs = await describeRuns(
        db,
        page.items.flatMap(({ experimentId }) => experimentId ?? []),
      );
      const items = page.items.map((agent) => {
        const { target = null, submittedBy = null } = runs.get(agent.experimentId ?? "") ?? {};
        return { ...agent, target, submittedBy };
      });
      return { ...page, items };
    }),

  get: route("read", "GET", "/agents/{name}", "Get an agent, with its results")
    .input(byAgentName)
    .output(
      agentSchema.extend({
        archived,
        versions: z.array(z.int()),
        results: z.array(resultSchema),
        traits: servingTraitsSchema,
        downloadable: z.boolean().describe("Whether `GET /agents/{name}/file` gives it."),
      }),
    )
    .query(async ({ ctx: { db }, input }) => {
      const { id, spec } = await requireAgent(db, input.name);
      const agent = await getAgentView(db, id);
      const [versions, results, traits, models] = await Promise.all([
        listAgentVersions(db, agent.name),
        listResultViews(db, { agentId: agent.id }),
        traitsOf(db, spec),
        portableModels(db, spec),
      ]);
      return {
        ...agent,
        archived: await isArchived(db, "agent", agent.name),
        versions,
        results,
        traits,
        downloadable: models !== undefined,
      };
    }),

  lineage: route("read", "GET", "/agents/{name}/lineage", "Trace an agent back to its data")
    .input(byAgentName)
    .output(lineageSchema)
    .query(async ({ ctx: { db }, input }) => lineageOf(db, await viewAgent(db, input.name))),
});
