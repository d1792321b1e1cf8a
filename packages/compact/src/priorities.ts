import { at, type Random } from "@tandem/core/common";

/** An example that is already learned is still drawn, with this chance. */
const LEAST_PRIORITY = 0.1;

/** Draws examples by their last loss, so that the rare and the unlearned get the steps. */
export class Priorities {
  private readonly chances: number[];

  constructor(
    count: number,
    private readonly random: Random,
  ) {
    this.chances = Array.from({ length: count }, () => 1);
  }

  /** One of the examples from `start` up to, and without, `end`. */
  draw(start = 0, end = this.chances.length): number {
    for (;;) {
      const index = start + this.random.below(end - start);
      if (this.random.next() < at(this.chances, index)) return index;
    }
  }

  update(index: number, loss: number): void {
    this.chances[index] = Math.min(1, LEAST_PRIORITY + loss);
  }
}
