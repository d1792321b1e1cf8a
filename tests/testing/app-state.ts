import { text } from "node:stream/consumers";

/** Serves an app's `/state`, `/reset` and `/save`. `saved` gives the state after a save's body. */
export function serveState(server, seeded, saved) {
  let state = seeded();
  server.serve((response) => response.end(JSON.stringify(state)), "/state");
  server.serve((response) => {
    state = seeded();
    response.end();
  }, "/reset");
  server.serve(async (response, request) => {
    state = saved(JSON.parse(await text(request)), state);
    response.end();
  }, "/save");
  return () => state;
}
