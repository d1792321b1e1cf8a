import { settledLabels, standingRules } from "@tandem/db";
import { oneJob } from "./handler.ts";
import { writeLabels } from "./support/labels.ts";

export const consult = oneJob("consult", async ({ dataset }, { store: { db, blobs } }) => {
  const settled = await settledLabels(db, dataset);
  return {
    rules: await standingRules(db),
    settled: await writeLabels(blobs, settled),
    settledCount: settled.length,
  };
});
