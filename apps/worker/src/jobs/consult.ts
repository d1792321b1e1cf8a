import { settledLabels, standingRules } from "@tandem/db";
import { oneJob } from "./handler.ts";
import { writeLabels } from "./support/labels.ts";

export const consult = oneJob("consult", async ({ datasets }, { store: { db, blobs } }) => {
  const settled = (await Promise.all(datasets.map((id) => settledLabels(db, id)))).flat();
  return {
    rules: await standingRules(db),
    settled: await writeLabels(blobs, settled),
    settledCount: settled.length,
  };
});
