import { request } from "node:http";
import { pipeline } from "node:stream";
import { type Listener, listen } from "../../apps/web/src/server/testing/listen.ts";

/** A reverse proxy that, like nginx by default, tells the lab nothing of the host that was asked for. */
export function startProxy(labUrl: () => string): Promise<Listener> {
  return listen((incoming, outgoing) => {
    const { host: _, "x-forwarded-for": earlier = [], ...headers } = incoming.headers;
    headers["x-forwarded-for"] = [earlier, incoming.socket.remoteAddress].flat().join(", ");
    const onward = request(labUrl() + incoming.url, { method: incoming.method, headers });
    onward.on("response", (answer) => {
      outgoing.writeHead(answer.statusCode ?? 502, answer.headers);
      pipeline(answer, outgoing, () => undefined);
    });
    onward.on("error", () => outgoing.destroy());
    incoming.pipe(onward);
  });
}
