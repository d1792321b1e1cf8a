import { messageOf } from "@tandem/core/common";
import { watchRequests } from "./auth/forwarding.ts";
import { readEnvironment } from "./environment.ts";

try {
  watchRequests(readEnvironment());
} catch (error) {
  // Next would stay up, and answer every request with a 500.
  console.error(messageOf(error));
  process.exit(1);
}
