/** A request that has been stopped before it leaves. */
export interface PausedRequest {
  url: string;
  method: string;
  body(): string;
  isDocument: boolean;
  /** It asks for the document of a whole window. */
  isWindow: boolean;
  pass(): void;
  /** Passes it, and resolves when the site has answered. Fails if the page has given it up. */
  send(): Promise<void>;
  cancel(): void;
}
