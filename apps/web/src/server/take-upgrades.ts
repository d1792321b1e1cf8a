import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { Server } from "node:http";

const CONNECTIONS = "net.server.socket";

/**
 * Next closes every connection that asks for a WebSocket, and shows its server to no one. So this
 * finds the server by its first connection, and takes those requests over.
 */
export function takeUpgrades(): void {
  subscribe(CONNECTIONS, function take(message) {
    const socket = message instanceof Object && "socket" in message ? message.socket : undefined;
    const server = socket instanceof Object && "server" in socket ? socket.server : undefined;
    if (!(server instanceof Server)) return;
    unsubscribe(CONNECTIONS, take);
    server.removeAllListeners("upgrade").on("upgrade", async (request, connection, head) => {
      connection.on("error", () => connection.destroy());
      // Loaded late, since most labs never need a second copy of the API.
      const [{ handleUpgrade }, { services }] = await Promise.all([
        import("./rest/upgrade.ts"),
        import("./services.ts"),
      ]);
      await handleUpgrade(services(), request, connection, head);
    });
  });
}
