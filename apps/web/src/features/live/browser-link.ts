import type { BrowserCommand, BrowserView } from "@tandem/core/serving";
import { apiClient, problemsFrom } from "#ui/api-client.ts";

/** A page that is left alone is looked at less and less often. */
const LOOK_MS = { first: 700, last: 5_000 };

export interface LinkState {
  view?: BrowserView;
  /** Why the last thing that was asked for did not happen. */
  notice?: string;
  /** A command is on its way. */
  isBusy: boolean;
  /** Why the browser is gone, once it is. */
  closed?: string;
}

const isHover = (command?: BrowserCommand): boolean =>
  command?.type === "act" && command.action.type === "hover";
const textOf = (command?: BrowserCommand): string | undefined =>
  command?.type === "act" && command.action.type === "type" ? command.action.text : undefined;

/** The page's end of a live browser. It sends one request at a time, in the order of the input. */
export class BrowserLink {
  private state: LinkState = { isBusy: false };
  private queue: BrowserCommand[] = [];
  private isSending = false;
  private isStopped = false;
  private lookMs = LOOK_MS.first;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly id: string,
    private readonly onChange: (state: LinkState) => void,
  ) {
    void this.drain();
  }

  send(command: BrowserCommand): void {
    const isAnswer = command.type === "approve" || command.type === "decline";
    if (this.state.view?.held.length && !isAnswer) return;
    const [last, text] = [this.queue.at(-1), textOf(command)];
    const earlier = textOf(last);
    if (earlier !== undefined && text !== undefined)
      this.queue.splice(-1, 1, { type: "act", action: { type: "type", text: earlier + text } });
    else if (isHover(last)) this.queue.splice(-1, 1, command);
    else this.queue.push(command);
    this.lookMs = LOOK_MS.first;
    if (!isHover(command)) this.update({ isBusy: true });
    void this.drain();
  }

  /** The browser stays open on its worker. */
  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private async drain(): Promise<void> {
    if (this.isSending || this.isStopped) return;
    clearTimeout(this.timer);
    this.isSending = true;
    if (this.queue.length === 0 && !document.hidden) await this.ask();
    while (this.queue.length > 0 && !this.isStopped) await this.ask(this.queue.shift());
    this.isSending = false;
    this.update({ isBusy: false });
    this.timer = setTimeout(() => void this.drain(), this.lookMs);
    this.lookMs = Math.min(LOOK_MS.last, 1.3 * this.lookMs);
  }

  private async ask(command?: BrowserCommand): Promise<void> {
    const { view: before, notice } = this.state;
    const request = { id: this.id, seen: before?.imageHash };
    try {
      const view = await (command
        ? apiClient.browsers.send.mutate({ ...request, command })
        : apiClient.browsers.look.query(request));
      // What was entered meanwhile was meant for a page that had gone on.
      if (view.held.length > 0 && !before?.held.length) this.queue = [];
      this.update({
        view: { ...view, image: view.image ?? before?.image ?? null },
        notice: command && !isHover(command) ? (view.refusal ?? undefined) : notice,
        closed: view.closed ?? undefined,
      });
    } catch (error) {
      const problems = problemsFrom(error);
      this.queue = [];
      const cause = problems.map(({ message }) => message).join(" ");
      this.update(
        problems.some(({ field }) => field === "id") ? { closed: cause } : { notice: cause },
      );
    }
  }

  private update(change: Partial<LinkState>): void {
    if (this.isStopped) return;
    this.state = { ...this.state, ...change };
    this.onChange(this.state);
    if (this.state.closed) this.stop();
  }
}
