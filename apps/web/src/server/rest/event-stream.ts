import { parseInput, reportedError } from "../api/errors.ts";
import { byId } from "../api/schemas.ts";
import type { RouteCall } from "./route.ts";

export const EVENT_STREAM = "text/event-stream";
/** A comment, which keeps a quiet connection alive. */
export const PING = ": still here\n\n";

export function event(name: string, data: unknown, id?: number): string {
  return `event: ${name}\n${id === undefined ? "" : `id: ${id}\n`}data: ${JSON.stringify(data)}\n\n`;
}

/** The id of the last event that a reconnecting client has. */
export function lastEventId({ headers }: Request): number | undefined {
  const [digits] = headers.get("last-event-id")?.match(/^\d{1,15}$/) ?? [];
  return digits === undefined ? undefined : Number(digits);
}

/** The id in the path. Throws `InputError`. */
export function followedId({ parameters }: RouteCall): string {
  return parseInput(byId, parameters).id;
}

async function* withFault(events: AsyncGenerator<string>): AsyncGenerator<string> {
  try {
    yield* events;
  } catch (thrown) {
    yield event("error", reportedError(thrown));
  }
}

/** A fault in mid-stream arrives as an `error` event. */
export function eventStream(source: AsyncGenerator<string>): Response {
  const events = withFault(source);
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
      "Content-Type": EVENT_STREAM,
      // Compression, and nginx's buffer, would hold events back.
      "Cache-Control": "no-store, no-transform",
      "X-Accel-Buffering": "no",
    },
  });
}
