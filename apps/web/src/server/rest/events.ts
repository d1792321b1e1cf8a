import { setTimeout } from "node:timers/promises";
import { InputError } from "@tandem/core/common";
import { isFinished } from "@tandem/core/lab";
import { listLogLinesAfter } from "@tandem/db";
import { errorBody, problemsOf, reportFault, toApiError } from "../api/errors.ts";
import { byId } from "../api/schemas.ts";
import { authorise, identify } from "../auth/caller.ts";
import {
  experimentSchema,
  logLineSchema,
  requireExperiment,
  viewExperiment,
} from "../runs/experiment-view.ts";
import type { RawRoute, RouteCall } from "./route.ts";

const POLL_MS = 1000;
/** How often the caller is checked again, and a quiet connection kept alive. */
const POLLS_PER_CHECK = 10;

function event(name: string, data: unknown, id?: number): string {
  return `event: ${name}\n${id === undefined ? "" : `id: ${id}\n`}data: ${JSON.stringify(data)}\n\n`;
}

async function* follow(call: RouteCall, id: string): AsyncGenerator<string> {
  const { request, store } = call;
  let lastLine = Number(request.headers.get("last-event-id")?.match(/^\d{1,15}$/)?.[0] ?? 0);
  let lastState = "";
  try {
    for (let poll = 1; !request.signal.aborted; poll++) {
      const experiment = experimentSchema.parse(await viewExperiment(store.db, id));
      for (const line of await listLogLinesAfter(store.db, id, lastLine)) {
        yield event("log", logLineSchema.parse(line), line.id);
        lastLine = line.id;
      }
      const state = event("experiment", experiment);
      if (state !== lastState) yield state;
      lastState = state;
      if (isFinished(experiment.status)) return;

      if (poll % POLLS_PER_CHECK === 0) {
        authorise(await identify(call, request.headers), "read");
        yield ": still here\n\n";
      }
      await setTimeout(POLL_MS);
    }
  } catch (thrown) {
    const error = toApiError(thrown);
    reportFault(error);
    yield event("error", errorBody(error));
  }
}

export const eventsRoute: RawRoute = {
  method: "GET",
  path: "/experiments/{id}/events",
  right: "read",
  summary: "Follow a run to its end, as `log` and `experiment` events",
  contentType: "text/event-stream",
  async answer(call: RouteCall): Promise<Response> {
    const { data, error } = byId.safeParse(call.parameters);
    if (error) throw new InputError(problemsOf(error));
    await requireExperiment(call.store.db, data.id);

    const events = follow(call, data.id);
    const stream = new ReadableStream<Uint8Array>({
      async pull(controller): Promise<void> {
        const { done, value } = await events.next();
        if (done) controller.close();
        else controller.enqueue(Buffer.from(value));
      },
      async cancel(): Promise<void> {
        await events.return(undefined);
      },
    });
    return new Response(stream, {
      headers: {
        "Content-Type": eventsRoute.contentType,
        // Compression, and nginx's buffer, would hold events back.
        "Cache-Control": "no-store, no-transform",
        "X-Accel-Buffering": "no",
      },
    });
  },
};
