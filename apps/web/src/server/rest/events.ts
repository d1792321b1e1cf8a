import { setTimeout } from "node:timers/promises";
import { isFinished } from "@tandem/core/experiments";
import { listLogLinesAfter } from "@tandem/db";
import { authorise, identify } from "../auth/caller.ts";
import {
  experimentSchema,
  logLineSchema,
  requireExperiment,
  viewExperiment,
} from "../runs/experiment-view.ts";
import { EVENT_STREAM, event, eventStream, followedId, lastEventId, PING } from "./event-stream.ts";
import type { RawRoute, RouteCall } from "./route.ts";

const POLL_MS = 1000;
/** How often a quiet connection is kept alive. */
const POLLS_PER_PING = 10;

async function* follow(call: RouteCall, id: string): AsyncGenerator<string> {
  const { request, store } = call;
  let lastLine = lastEventId(request) ?? 0;
  let lastState = "";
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

    if (poll % POLLS_PER_PING === 0) yield PING;
    await setTimeout(POLL_MS);
    authorise(await identify(call, request.headers), "read");
  }
}

export const eventsRoute: RawRoute = {
  method: "GET",
  path: "/experiments/{id}/events",
  right: "read",
  summary: "Follow a run to its end, as `log` and `experiment` events",
  contentType: EVENT_STREAM,
  async answer(call: RouteCall): Promise<Response> {
    const id = followedId(call);
    await requireExperiment(call.store.db, id);
    return eventStream(follow(call, id));
  },
};
