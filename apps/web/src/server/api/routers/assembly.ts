import { agentSpecSchema, type Role } from "@tandem/core/agents";
import { InputError, newNameSchema, unknownValue } from "@tandem/core/common";
import {
  type Database,
  findAgent,
  findModel,
  getModel,
  listAgentNames,
  listModelNames,
  type Model,
  noticeOfName,
  registerAgent,
  standingRules,
} from "@tandem/db";
import { z } from "zod";
import { lookupText, notice } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const part = lookupText.describe(
  "A model's name or id, or an agent whose model of this role is taken.",
);

const requestSchema = z.strictObject({
  name: newNameSchema.describe("A name that is taken gets its next version."),
  planner: part,
  grounder: part.nullish().describe("Without one, the planner points by itself."),
  critic: part.nullish().describe("It chooses among the planner's candidates."),
  candidates: z.int().min(2).max(16).default(3).describe("For a critic to choose among."),
  plannerWeight: z
    .number()
    .min(0)
    .max(100)
    .default(0)
    .describe("How much the planner's log-probability counts beside the critic's."),
  avoidRepeats: z
    .boolean()
    .optional()
    .describe(
      "Pass over an action already taken on the same screen. By default only a compact planner does.",
    ),
});

async function partOf(db: Database, role: Role, reference: string): Promise<Model> {
  const model = await findModel(db, reference);
  if (model?.role === role) return model;
  const agent = await findAgent(db, reference);
  if (agent) {
    const id = role === "critic" ? agent.spec.guidance?.critic : agent.spec[role];
    if (id) return getModel(db, id);
    throw InputError.at(role, `the agent "${reference}" has no ${role}.`);
  }
  if (model) throw InputError.at(role, `needs a ${role}, and "${reference}" is a ${model.role}.`);
  const names = [...(await listModelNames(db)), ...(await listAgentNames(db))];
  throw InputError.at(role, unknownValue("model or agent", reference, names));
}

export const assemblyRouter = router({
  create: route("run experiments", "POST", "/agents", "Make an agent from models that the lab has")
    .input(requestSchema)
    .output(
      z.object({ id: z.uuid(), name: z.string(), version: z.int(), spec: agentSpecSchema, notice }),
    )
    .mutation(async ({ ctx: { db }, input }) => {
      const { name, candidates, plannerWeight } = input;
      const planner = await partOf(db, "planner", input.planner);
      const grounder = input.grounder ? await partOf(db, "grounder", input.grounder) : undefined;
      const critic = input.critic ? await partOf(db, "critic", input.critic) : undefined;
      if (!grounder && !planner.points) {
        throw InputError.at(
          "grounder",
          `is needed, since "${input.planner}" only describes its targets.`,
        );
      }
      // A borrowed critic keeps the rules that it was trained with.
      const lender = input.critic ? (await findAgent(db, input.critic))?.spec.guidance : undefined;
      const rules = lender && lender.critic === critic?.id ? lender.rules : await standingRules(db);
      const taken = await noticeOfName(db, "agent", name);
      const agent = await registerAgent(db, null, name, {
        planner: planner.id,
        grounder: grounder?.id ?? null,
        avoidRepeats: input.avoidRepeats ?? planner.repeats,
        guidance: critic && { critic: critic.id, candidates, plannerWeight, rules },
      });
      return { ...agent, notice: taken };
    }),
});
