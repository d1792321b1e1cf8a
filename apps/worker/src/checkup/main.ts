import { attempt, workerParts } from "@tandem/core/common";
import { checks } from "./checks.ts";

// The process that `tandem doctor` starts. It prints a line of JSON for each part, as it goes.

for (const name of workerParts) {
  const finding = await attempt(checks[name].run, checks[name].advice);
  process.stdout.write(`${JSON.stringify({ name, ...finding })}\n`);
}
