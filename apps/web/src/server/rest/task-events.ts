import { isFinished } from "@tandem/core/experiments";
import { listTaskSteps, taskTopic } from "@tandem/db";
import { authorise, identify } from "../auth/caller.ts";
import { requireTask, stateOfTask, taskSchema } from "../tasks/task-view.ts";
import { EVENT_STREAM, event, eventStream, followedId, lastEventId, PING } from "./event-stream.ts";
import type { RawRoute, RouteCall } from "./route.ts";

const LOOK_MS = 2_000;
const LARGEST_INDEX = 2 ** 31 - 1;

const stateSchema = taskSchema.omit({ steps: true });

async function* follow(call: RouteCall, id: string): AsyncGenerator<string> {
  const { request, store } = call;
  let next = Math.min((lastEventId(request) ?? -1) + 1, LARGEST_INDEX);
  let lastState = "";
  const watch = await store.notices.watch(taskTopic(id));
  try {
    while (!request.signal.aborted) {
      const task = stateSchema.parse(await stateOfTask(store.db, id, call.caller?.id));
      for (const step of await listTaskSteps(store.db, id, next)) {
        yield event("step", step, step.index);
        next = step.index + 1;
      }
      const state = event("task", task);
      yield state === lastState ? PING : state;
      lastState = state;
      if (isFinished(task.status)) return;

      await watch.next(LOOK_MS);
      authorise(await identify(call, request.headers), "read");
    }
  } finally {
    watch.close();
  }
}

export const taskEventsRoute: RawRoute = {
  method: "GET",
  path: "/tasks/{id}/events",
  right: "read",
  summary: "Follow a task to its end, as `step` and `task` events",
  contentType: EVENT_STREAM,
  async answer(call: RouteCall): Promise<Response> {
    const { id } = await requireTask(call.store.db, followedId(call));
    return eventStream(follow(call, id));
  },
};
