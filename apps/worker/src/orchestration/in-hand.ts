/** What a worker is handling. A queue that has lost its messages delivers the same id again. */
export class InHand {
  private readonly ids = new Set<string>();

  get size(): number {
    return this.ids.size;
  }

  /** Does nothing for an id that is already in hand. */
  async handle(id: string, work: () => Promise<void>): Promise<void> {
    if (this.ids.has(id)) return;
    this.ids.add(id);
    try {
      await work();
    } finally {
      this.ids.delete(id);
    }
  }
}
