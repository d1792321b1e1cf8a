import { backends, guidanceSchema, roles } from "@tandem/core/agent";
import { unknownValue } from "@tandem/core/common";
import {
  findAgent,
  getAgentView,
  listAgentNames,
  listAgentVersions,
  listAgentViews,
  listResultViews,
} from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { lookupText, moment, pageRequest, pageSchema, resultSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const modelSchema = z.object({
  id: z.string(),
  role: z.enum(roles),
  backend: z.enum(backends),
  parameterCount: z.int(),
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

export const agentsRouter = router({
  list: route("read", "GET", "/agents", "List the newest version of every agent")
    .input(pageRequest)
    .output(pageSchema(agentSchema))
    .query(({ ctx, input }) => listAgentViews(ctx.store.db, input)),

  get: route("read", "GET", "/agents/{name}", "Get an agent, with its results")
    .input(z.strictObject({ name: lookupText.describe("NAME, or NAME@2 for one version.") }))
    .output(agentSchema.extend({ versions: z.array(z.int()), results: z.array(resultSchema) }))
    .query(async ({ ctx, input }) => {
      const { db } = ctx.store;
      const agent = await findAgent(db, input.name);
      if (!agent) {
        const message = unknownValue("agent", input.name, await listAgentNames(db));
        throw new TRPCError({ code: "NOT_FOUND", message });
      }
      const [view, versions, results] = await Promise.all([
        getAgentView(db, agent.id),
        listAgentVersions(db, agent.name),
        listResultViews(db, { agentId: agent.id }),
      ]);
      return { ...view, versions, results };
    }),
});
