/** A page can make up names without end. */
const MOST_ORIGINS = 100;

/** Counts the requests for origins that a site lacks. */
export class BlockedOrigins {
  private readonly requests = new Map<string, number>();

  get all(): { origin: string; requests: number }[] {
    return [...this.requests].map(([origin, requests]) => ({ origin, requests }));
  }

  add(origin: string): void {
    const { requests } = this;
    if (requests.has(origin) || requests.size < MOST_ORIGINS)
      requests.set(origin, (requests.get(origin) ?? 0) + 1);
  }

  clear(): void {
    this.requests.clear();
  }
}
