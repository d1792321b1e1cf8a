import { type Inspection, type InspectOptions, inspectDataset } from "@tandem/datasets";
import { openProgressDisplay } from "../client/progress.ts";
import { counted } from "../system/sizes.ts";
import { print } from "../system/terminal.ts";

/** Quicker work than this needs no display. */
const QUIET_MS = 1_000;

export const sizeOf = ({ episodes, steps }: { episodes: number; steps: number }): string =>
  `${counted(episodes, "episode")}, ${counted(steps, "step")}`;

export async function checkDataset(path: string, options: InspectOptions): Promise<Inspection> {
  const display = openProgressDisplay();
  const quietUntil = performance.now() + QUIET_MS;
  const onProgress = (fraction: number): void => {
    if (performance.now() < quietUntil) return;
    display.show({ fraction, stage: "Check", secondsLeft: null });
  };
  try {
    return await inspectDataset(path, { ...options, onProgress });
  } finally {
    display.close();
  }
}

export async function inspect(
  path: string,
  { format, json }: { format?: string; json?: boolean },
): Promise<void> {
  const inspection = await checkDataset(path, { format, images: true });
  if (json) return print(JSON.stringify(inspection));
  print(`${inspection.format}: ${sizeOf(inspection)}`);
  for (const warning of inspection.warnings) print(`Warning: ${warning}`);
}
