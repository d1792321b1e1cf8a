/** Tells when a recipe first does nothing but wait for jobs. A recipe awaits only its lab. */
export class IdleWatch {
  private calls = 0;
  private onIdle: (() => void) | undefined;
  readonly idle = new Promise<void>((resolve) => {
    this.onIdle = resolve;
  });

  /** Wraps each call to the lab. */
  async working<Result>(call: Promise<Result>): Promise<Result> {
    this.change(1);
    return call.finally(() => this.change(-1));
  }

  /** Wraps a wait for jobs, within a call. */
  async waiting(wait: Promise<void>): Promise<void> {
    this.change(-1);
    return wait.finally(() => this.change(1));
  }

  private change(by: number): void {
    this.calls += by;
    // By then the recipe has made whatever call comes next.
    if (this.calls === 0) setImmediate(() => this.calls === 0 && this.onIdle?.());
  }
}
