import { z } from "zod";

const rounds = z.object({ rounds: z.number() });
const withoutDataset = z.object({ dataset: z.undefined().optional(), reference: rounds });

/** How many of a run's stages explore. A sweep counts as one of its runs. */
export function explorationsOf({
  recipe,
  settings,
}: {
  recipe: string;
  settings: unknown;
}): number {
  if (recipe === "explore") return rounds.safeParse(settings).data?.rounds ?? 0;
  const reference = withoutDataset.safeParse(settings).data?.reference;
  // After its rounds, it explores for validation steps and for test steps.
  return reference ? reference.rounds + 2 : 0;
}
