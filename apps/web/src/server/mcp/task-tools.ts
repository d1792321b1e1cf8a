import { isFinished } from "@tandem/core/experiments";
import { describeAction, nameTarget } from "@tandem/core/gui";
import { type TaskStatus, taskRequestSchema } from "@tandem/core/serving";
import { taskTopic } from "@tandem/db";
import { agentReference } from "../api/routers/agents.ts";
import { byId } from "../api/schemas.ts";
import { requireTask } from "../tasks/task-view.ts";
import { asJson, type Content, defineTool, type Tool, type ToolContext } from "./tool.ts";

// No tool approves a write: the hold is there so that a person sees it first.

/** MCP's clients give a call up after a minute. */
const WAIT_MS = 40_000;
const LOOK_MS = 2_000;

const isAtWork = (status: TaskStatus): boolean => !isFinished(status) && status !== "waiting";

/** Once it has ended or needs a person, or else after a while. Its screens are left out. */
async function awaitTask(id: string, { api, store, origin }: ToolContext): Promise<Content> {
  const deadline = Date.now() + WAIT_MS;
  const watch = await store.notices.watch(taskTopic(id));
  try {
    while (Date.now() < deadline && isAtWork((await requireTask(store.db, id)).status))
      await watch.next(LOOK_MS);
  } finally {
    watch.close();
  }
  const { steps, finalScreen: _, pending, ...task } = await api.tasks.get({ id });
  return asJson({
    ...task,
    page: `${origin}/playground/${id}`,
    steps: steps.flatMap(({ action, screen }) =>
      action ? describeAction(action, nameTarget(action, screen)) : [],
    ),
    pending: pending?.requests ?? null,
  });
}

export const taskTools: Tool[] = [
  defineTool({
    name: "run_task",
    description:
      "Have one of the lab's agents carry out an instruction on a site. If it is still `running`, call get_task. If it is `waiting`, a person must approve its write on its `page`.",
    right: "use agents",
    readOnly: false,
    input: taskRequestSchema.extend({ agent: agentReference }),
    run: async (input, context) => awaitTask((await context.api.tasks.submit(input)).id, context),
  }),
  defineTool({
    name: "get_task",
    description: "Get a task. While it is running, this waits for up to 40 seconds.",
    right: "read",
    readOnly: true,
    input: byId,
    run: ({ id }, context) => awaitTask(id, context),
  }),
  defineTool({
    name: "cancel_task",
    description: "Cancel a task. A write that it holds is not sent.",
    right: "use agents",
    readOnly: false,
    input: byId,
    run: async (input, context) => awaitTask((await context.api.tasks.cancel(input)).id, context),
  }),
];
