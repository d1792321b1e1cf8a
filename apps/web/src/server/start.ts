import { messageOf } from "@tandem/core/common";
import { captureConsole, createLogger } from "@tandem/db/log";
import { watchRequests } from "./auth/forwarding.ts";
import { readEnvironment } from "./environment.ts";
import { currentRequest, logRequests } from "./request-log.ts";
import { takeUpgrades } from "./take-upgrades.ts";

// Next bundles each route apart, so the console is the one logger that all of them share.
const logger = createLogger("web", { context: currentRequest });
captureConsole(logger);
logRequests(logger);

try {
  watchRequests(readEnvironment());
  takeUpgrades();
  logger.info("Web app started");
} catch (error) {
  // Next would stay up, and answer every request with a 500.
  logger.fatal(messageOf(error));
  process.exit(1);
}
