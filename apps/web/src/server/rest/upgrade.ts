import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import { MOST_BODY_BYTES } from "../api/body.ts";
import { errorResponse, notFound } from "../api/errors.ts";
import { noteClient } from "../auth/forwarding.ts";
import type { Services } from "../services.ts";
import { openCall } from "./handler.ts";
import { API_ROOT } from "./route.ts";

const sockets = new WebSocketServer({ noServer: true, maxPayload: MOST_BODY_BYTES });

async function refuse(connection: Duplex, response: Response): Promise<void> {
  const { status, headers } = response;
  const body = await response.text();
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    ...[...headers].map(([name, value]) => `${name}: ${value}`),
    `content-length: ${Buffer.byteLength(body)}`,
    "connection: close",
  ];
  connection.end(`${head.join("\r\n")}\r\n\r\n${body}`, () => connection.destroy());
}

/** Answers every request for a WebSocket, under the same rights and limits as any other. */
export async function handleUpgrade(
  services: Services,
  incoming: IncomingMessage,
  connection: Duplex,
  head: Buffer,
): Promise<void> {
  try {
    const { url = "" } = incoming;
    if (!url.startsWith(`${API_ROOT}/`)) throw notFound("WebSocket at this address");
    noteClient(services.environment, incoming);
    const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [
      name,
      String(value),
    ]);
    const request = new Request(`http://lab${url}`, { headers });
    const { route, call } = await openCall(services, request);
    const { connect } = route;
    if (!connect) throw notFound("WebSocket at this address");
    sockets.handleUpgrade(incoming, connection, head, (socket) => connect(call, socket));
  } catch (error) {
    await refuse(connection, errorResponse(error));
  }
}
