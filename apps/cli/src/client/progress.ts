import { SingleBar } from "cli-progress";
import { z } from "zod";
import { say } from "../system/terminal.ts";

export const progressSchema = z.object({
  fraction: z.number(),
  secondsLeft: z.number().nullable(),
  stage: z.string().nullable(),
});
export type Progress = z.infer<typeof progressSchema>;

interface ProgressDisplay {
  show(progress: Progress): void;
  close(): void;
}

/** A bar on a terminal. Elsewhere, a line for each stage and each tenth of the work. */
export function openProgressDisplay(): ProgressDisplay {
  return process.stderr.isTTY ? bar() : plainLines();
}

function bar(): ProgressDisplay {
  const format = "{bar} {caption}";
  const style = { barCompleteChar: "█", barIncompleteChar: "░", barsize: 24, linewrap: true };
  const display = new SingleBar({ ...style, format, clearOnComplete: true, gracefulExit: false });
  display.start(1, 0, { caption: "" });
  return {
    show: (progress) => display.update(progress.fraction, { caption: caption(progress) }),
    close: () => display.stop(),
  };
}

function plainLines(): ProgressDisplay {
  let shown: string | undefined;
  return {
    show(progress: Progress): void {
      const state = `${Math.floor(progress.fraction * 10)} ${progress.stage}`;
      if (state !== shown) say(caption(progress));
      shown = state;
    },
    close: () => undefined,
  };
}

function caption({ fraction, stage, secondsLeft }: Progress): string {
  const percent = `${Math.floor(fraction * 100)}%`.padStart(4);
  const left = secondsLeft === null ? null : `about ${duration(secondsLeft)} left`;
  return [percent, stage, left].filter(Boolean).join("  ");
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
