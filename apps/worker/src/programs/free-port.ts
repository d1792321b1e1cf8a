import { once } from "node:events";
import { createServer } from "node:net";

/** A port on loopback that nothing listens on at this moment. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = server.address();
  await once(server.close(), "close");
  if (!address || typeof address === "string") throw new Error("The system gave no port");
  return address.port;
}
