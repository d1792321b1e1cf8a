const MOST_KINDS = 100;

/** Counts each kind of warning, and keeps the first place where it arose. */
export class Warnings {
  private readonly kinds = new Map<string, { count: number; first: string }>();

  add(message: string, place: string): void {
    const hasRoom = this.kinds.has(message) || this.kinds.size < MOST_KINDS;
    const key = hasRoom ? message : "Further warnings of other kinds";
    const kind = this.kinds.get(key);
    if (kind) kind.count++;
    else this.kinds.set(key, { count: 1, first: place });
  }

  list(): string[] {
    return [...this.kinds].map(
      ([message, { count, first }]) =>
        `${message}: ${count} (${count > 1 ? "first " : ""}at ${first})`,
    );
  }
}
