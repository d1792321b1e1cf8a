import { InputError } from "@tandem/core/common";
import { type RunOutline, restoreRun } from "@tandem/core/experiments";
import { type Database, type Experiment, loadPinnedNames } from "@tandem/db";
import { z } from "zod";

export const outlineSchema = z.object({
  steps: z.array(z.string()).describe("In order. None if its recipe no longer takes its settings."),
  gainOver: z.string().optional().describe("What its metric `gain` is over, if it reports one."),
});

export async function outlineOf(db: Database, run: Experiment): Promise<RunOutline> {
  try {
    return restoreRun(run).outline(await loadPinnedNames(db, run.inputs));
  } catch (error) {
    // An earlier release's run must still open.
    if (error instanceof InputError) return { steps: [] };
    throw error;
  }
}
