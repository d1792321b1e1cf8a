import { isIPv6 } from "node:net";
import { InputError, messageOf } from "@tandem/core/common";
import { hasCode } from "../../../../bin/lock.js";
import { freePort, LOOPBACK, tryPort } from "../system/ports.ts";
import { Failure } from "../system/terminal.ts";

/** Returns the port, which is any free one for 0, or says why the lab cannot listen there. */
export async function checkAddress(host: string, port: number): Promise<number> {
  try {
    return await tryPort(port, host);
  } catch (error) {
    if (!hasCode(error, "EADDRINUSE", "EACCES")) {
      const advice = "Give one of this machine's addresses, or 0.0.0.0 for all of them.";
      throw InputError.at("--host", `cannot listen on ${host} (${messageOf(error)}). ${advice}`);
    }
    const cause = hasCode(error, "EACCES") ? "is not open to this user" : "is already in use";
    const other = await freePort(port < 1024 ? 3000 : Math.min(port + 1, 65_535));
    throw new Failure(`Port ${port} ${cause}. Choose another: npm start -- --port ${other}`);
  }
}

/** Where this machine reaches a server that listens on `host`. */
export function localUrl(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://${LOOPBACK}:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
