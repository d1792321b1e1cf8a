import type { WebSocket } from "ws";
import { parseBody } from "../api/body.ts";
import { apiFor } from "../api/caller-api.ts";
import { parseInput, reportedError } from "../api/errors.ts";
import { authorise, identify } from "../auth/caller.ts";
import { limitRequests } from "../auth/limits.ts";
import type { RouteCall } from "../rest/route.ts";
import { messageSchema, type Reply } from "./messages.ts";
import { OpenEnvSession } from "./session.ts";

/** A client whose machine has gone sends no goodbye. It is dropped after one such time of silence. */
const PING_MS = 30_000;
/** OpenEnv's own client sends one message and waits for its reply. */
const MOST_UNANSWERED = 16;
const POLICY_VIOLATION = 1008;

/** Nothing for `close`. The caller is checked again each time, so a revoked token is out at once. */
async function replyTo(
  text: string,
  session: OpenEnvSession,
  call: RouteCall,
): Promise<Reply | undefined> {
  const { headers } = call.request;
  const caller = await identify(call, headers);
  await limitRequests(call.environment, caller, headers);
  const api = apiFor(call, authorise(caller, "play suites"), headers);
  const message = parseInput(messageSchema, parseBody(text));
  switch (message.type) {
    case "reset":
      return { type: "observation", data: await session.reset(api, message.data) };
    case "step":
      return { type: "observation", data: await session.step(api, message.data) };
    case "state":
      return { type: "state", data: session.state };
    case "close":
      return undefined;
  }
}

function dropWhenSilent(socket: WebSocket): void {
  let hasAnswered = true;
  const pinging = setInterval(() => {
    if (hasAnswered) socket.ping();
    else socket.terminate();
    hasAnswered = false;
  }, PING_MS);
  socket.on("pong", () => {
    hasAnswered = true;
  });
  socket.on("close", () => clearInterval(pinging));
}

/** Answers one client's messages in order. However the connection ends, its episode ends too. */
export function serveOpenEnv(call: RouteCall, socket: WebSocket): void {
  const { owner } = authorise(call.caller, "play suites");
  const session = new OpenEnvSession(call.parameters.suite ?? "", owner);
  const send = (reply: Reply): void => socket.send(JSON.stringify(reply));
  async function answer(text: string): Promise<void> {
    if (socket.readyState !== socket.OPEN) return;
    try {
      const reply = await replyTo(text, session, call);
      if (reply) send(reply);
      else socket.close();
    } catch (error) {
      const { message, code } = reportedError(error);
      const kind = code === "BAD_REQUEST" ? "VALIDATION_ERROR" : "EXECUTION_ERROR";
      send({ type: "error", data: { message, code: kind } });
      if (code === "UNAUTHORIZED") socket.close(POLICY_VIOLATION);
    }
  }

  let answered = Promise.resolve();
  let unanswered = 0;
  socket.on("message", (data) => {
    if (++unanswered > MOST_UNANSWERED) {
      socket.close(POLICY_VIOLATION, "Wait for each reply before sending more.");
      return;
    }
    answered = answered.then(async () => {
      await answer(String(data));
      unanswered--;
    });
  });
  // The library has then sent the cause in a closing frame, and `close` follows.
  socket.on("error", () => undefined);
  // A reset that is under way opens a page, which is closed in its turn.
  socket.on("close", () => void answered.then(() => session.leave()));
  dropWhenSilent(socket);
}
