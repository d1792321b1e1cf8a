import { range } from "@tandem/core/common";
import { median, rounded } from "../benchmark.ts";

export const ROUNDS = 5;

/** Does one round's work, and returns the milliseconds that a step of it took. */
export type Side = (round: number) => Promise<number>;

export interface Pace {
  medianMs: number;
  roundsMs: number[];
}

/** The sides take turns, so that a change in the machine's speed meets them all. */
export async function interleave(sides: Record<string, Side>): Promise<Record<string, Pace>> {
  const timed = Object.entries(sides).map(([name, side]) => {
    const times: number[] = [];
    return { name, side, times };
  });
  for (const round of range(ROUNDS)) {
    for (const { name, side, times } of timed) {
      const time = await side(round);
      console.error(`Round ${round + 1}, ${name}: ${rounded(time)} ms a step`);
      times.push(time);
    }
  }
  return Object.fromEntries(
    timed.map(({ name, times }) => [
      name,
      { medianMs: rounded(median(times)), roundsMs: times.map(rounded) },
    ]),
  );
}

/** How many times as fast as each peer the side `tandem` is, and where that is under its target. */
export function ratiosOf(
  paces: Record<string, Pace>,
  targets: Record<string, number>,
): { ratios: Record<string, number>; misses: string[] } {
  const ratios: Record<string, number> = {};
  const misses: string[] = [];
  for (const [peer, target] of Object.entries(targets)) {
    const ratio = rounded(Number(paces[peer]?.medianMs) / Number(paces.tandem?.medianMs));
    ratios[peer] = ratio;
    if (!(ratio >= target)) misses.push(`${ratio} times as fast as ${peer}, under ${target}`);
  }
  return { ratios, misses };
}
