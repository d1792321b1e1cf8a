import { requireEnding, taskRequestSchema, taskStatuses } from "@tandem/core/serving";
import {
  type Database,
  endTask,
  listTaskSteps,
  listTasks,
  refuseCapped,
  resolveAgent,
  submitTask,
  taskSortKeys,
  traitsOf,
} from "@tandem/db";
import { z } from "zod";
import { answerHeldWrite } from "../../tasks/answer-write.ts";
import { stateOfTask, taskSchema, taskSummarySchema } from "../../tasks/task-view.ts";
import { conflict } from "../errors.ts";
import { byId, lookupText, pageSchema, paging, sortSetting } from "../schemas.ts";
import { route, router } from "../trpc.ts";
import { agentReference } from "./agents.ts";

/** The task is read first, so that one that has ended comes with all of its steps. */
async function viewTask(
  db: Database,
  id: string,
  reader?: string,
): Promise<z.input<typeof taskSchema>> {
  const task = await stateOfTask(db, id, reader);
  return { ...task, steps: await listTaskSteps(db, id) };
}

const answerSchema = byId.extend({
  pendingId: z
    .uuid()
    .optional()
    .describe("The `pending.id` that this answers. By default, the last one that you were shown."),
});

const filter = {
  status: z.enum(taskStatuses).optional(),
  search: lookupText
    .optional()
    .describe("Words that all occur in its instruction, start URL, agent, site or sender's name."),
  sort: sortSetting(taskSortKeys),
};

export const tasksRouter = router({
  submit: route("use agents", "POST", "/tasks", "Have an agent carry out an instruction")
    .input(taskRequestSchema.extend({ agent: agentReference }))
    .output(taskSchema)
    .mutation(async ({ ctx: { store, db, caller }, input: { agent: name, ...order } }) => {
      const agent = await resolveAgent(db, name);
      requireEnding(await traitsOf(db, agent.spec), Boolean(order.check));
      await refuseCapped(db, agent.spec);
      return viewTask(db, await submitTask(store, agent.id, order, caller.name));
    }),

  list: route("read", "GET", "/tasks", "List tasks, newest first")
    .input(z.strictObject({ ...filter, ...paging }).prefault({}))
    .output(pageSchema(taskSummarySchema))
    .query(({ ctx, input }) => listTasks(ctx.db, input)),

  get: route("read", "GET", "/tasks/{id}", "Get a task, with its steps so far")
    .input(byId)
    .output(taskSchema)
    .query(({ ctx, input }) => viewTask(ctx.db, input.id, ctx.caller.id)),

  approve: route("use agents", "POST", "/tasks/{id}/approve", "Send a waiting task's write")
    .input(answerSchema)
    .output(taskSchema)
    .mutation(async ({ ctx: { store, caller }, input }) => {
      await answerHeldWrite(store, caller, { ...input, verdict: "approved" });
      return viewTask(store.db, input.id);
    }),

  decline: route(
    "use agents",
    "POST",
    "/tasks/{id}/decline",
    "End a waiting task without its write",
  )
    .input(answerSchema)
    .output(taskSchema)
    .mutation(async ({ ctx: { store, caller }, input }) => {
      await answerHeldWrite(store, caller, { ...input, verdict: "declined" });
      return viewTask(store.db, input.id);
    }),

  cancel: route("use agents", "POST", "/tasks/{id}/cancel", "Cancel a task")
    .input(byId)
    .output(taskSchema)
    .mutation(async ({ ctx: { db }, input: { id } }) => {
      await endTask(db, id, { status: "cancelled" });
      const task = await viewTask(db, id);
      if (task.status === "cancelled") return task;
      throw conflict(`The task has already ${task.status}.`);
    }),
});
