import { once } from "node:events";
import { createServer } from "node:net";
import { hasCode } from "../../../../bin/lock.js";

export const LOOPBACK = "127.0.0.1";

/** Listens for a moment, and throws what a server would meet. Port 0 asks for any free one. */
export async function tryPort(port: number, host: string): Promise<number> {
  const server = createServer((socket) => socket.destroy()).listen(port, host);
  await once(server, "listening");
  const address = server.address();
  await once(server.close(), "close");
  return typeof address === "object" && address ? address.port : port;
}

export async function freePort(preferred = 0): Promise<number> {
  try {
    return await tryPort(preferred, LOOPBACK);
  } catch (error) {
    if (!hasCode(error, "EADDRINUSE")) throw error;
    return tryPort(0, LOOPBACK);
  }
}
