import { z } from "zod";

const MOST_KINDS = 100;

/** Warnings in a form that can be stored, and counted on from. */
export const warningTallySchema = z.array(
  z.tuple([z.string(), z.object({ count: z.number(), first: z.string() })]),
);
export type WarningTally = z.infer<typeof warningTallySchema>;

/** Counts each kind of warning, and keeps the first place where it arose. */
export class Warnings {
  private kinds = new Map<string, { count: number; first: string }>();

  add(message: string, place: string): void {
    const hasRoom = this.kinds.has(message) || this.kinds.size < MOST_KINDS;
    const key = hasRoom ? message : "Further warnings of other kinds";
    const kind = this.kinds.get(key);
    if (kind) kind.count++;
    else this.kinds.set(key, { count: 1, first: place });
  }

  tally(): WarningTally {
    return structuredClone([...this.kinds]);
  }

  restore(tally: WarningTally): void {
    this.kinds = new Map(structuredClone(tally));
  }

  list(): string[] {
    return [...this.kinds].map(
      ([message, { count, first }]) =>
        `${message}: ${count} (${count > 1 ? "first " : ""}at ${first})`,
    );
  }
}
