import type { GuardMessage, GuardRules } from "../driver/protocol.ts";
import { forbidRoutes } from "./forbidden-routes.ts";
import { HeldTimers } from "./held-timers.ts";
import { blockInput } from "./input-blocker.ts";
import { forbidSocketUrls, HeldSockets } from "./sockets.ts";

// Runs in every frame and worker before its own scripts, for what the network layer cannot see.

declare global {
  /** These two come from the worker's process. */
  var __tandemRules: GuardRules;
  var __tandemTell: (json: string) => void;
  var __tandemHeld: { sockets: HeldSockets; timers: HeldTimers };
}

const { forbidden, holdsWrites } = __tandemRules;
const tell = (message: GuardMessage): void => __tandemTell(JSON.stringify(message));

// Only Chromium has it, so pages fall back on WebSocket.
Reflect.deleteProperty(globalThis, "WebSocketStream");
if (holdsWrites) {
  const sockets = new HeldSockets(tell);
  const timers = new HeldTimers(() => sockets.areInUse);
  globalThis.__tandemHeld = { sockets, timers };
  globalThis.__tandemLoan?.onEnd(() => timers.setStopped(false));
}
if (forbidden.urls.length > 0) forbidSocketUrls(forbidden.urls);
if ("document" in globalThis) {
  if (forbidden.controls.length > 0)
    blockInput(forbidden.controls, () => tell({ type: "forbidden", what: "control" }));
  if (forbidden.urls.length > 0)
    forbidRoutes(forbidden.urls, () => tell({ type: "forbidden", what: "address" }));
}
