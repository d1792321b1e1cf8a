import { urlHasPhrase } from "@tandem/core/environments";
import type { GuardMessage } from "../driver/protocol.ts";

/** The browser refuses this port, so the socket fails as it would with a dead server. */
const NOWHERE = "wss://localhost:1/";
const LONGEST_BODY = 5_000;

type Data = Parameters<WebSocket["send"]>[0];

export function forbidSocketUrls(phrases: readonly string[]): void {
  const filtered = new Proxy(WebSocket, {
    construct: (real, [address, ...rest], subclass) => {
      const url = URL.parse(address, globalThis.document?.baseURI ?? location.href);
      const isForbidden = url !== null && urlHasPhrase(url.href.replace(/^http/, "ws"), phrases);
      return Reflect.construct(real, [isForbidden ? NOWHERE : address, ...rest], subclass);
    },
  });
  WebSocket.prototype.constructor = filtered;
  globalThis.WebSocket = filtered;
}

/** Keeps each message back until it is answered. DevTools can watch a socket, but not pause it. */
export class HeldSockets {
  private readonly held = new Map<number, { socket: WebSocket; data: Data }>();
  /** Closing waits for the messages that were sent before it. */
  private readonly closing = new WeakMap<WebSocket, () => void>();
  private readonly send = WebSocket.prototype.send;
  private readonly used = new Set<WebSocket>();
  private count = 0;

  constructor(tell: (message: GuardMessage) => void) {
    const { send, close } = WebSocket.prototype;
    const sockets = this;
    WebSocket.prototype.send = function (given) {
      if (this.readyState !== this.OPEN) return send.call(this, given);
      if (sockets.closing.has(this)) return;
      sockets.used.add(this);
      const [id, data] = [++sockets.count, copyOf(given)];
      sockets.held.set(id, { socket: this, data });
      tell({ type: "socket-message", id, url: this.url, body: textOf(data) });
    };
    WebSocket.prototype.close = function (...reasons) {
      if (sockets.holdsFor(this)) sockets.closing.set(this, () => close.apply(this, reasons));
      else close.apply(this, reasons);
    };
  }

  /** Whether one that has carried a message is still open. */
  get areInUse(): boolean {
    return [...this.used].some((socket) => socket.readyState === socket.OPEN);
  }

  /** False if the socket has closed meanwhile. */
  answer(id: number, isApproved: boolean): boolean {
    const message = this.held.get(id);
    if (!message) return false;
    const { socket, data } = message;
    const isOpen = socket.readyState === socket.OPEN;
    this.held.delete(id);
    if (isApproved && isOpen) this.send.call(socket, data);
    if (!this.holdsFor(socket)) this.closing.get(socket)?.();
    return isOpen;
  }

  private holdsFor(socket: WebSocket): boolean {
    return [...this.held.values()].some((message) => message.socket === socket);
  }
}

/** The page may use its buffer again. */
function copyOf(data: Data): string | Blob | Uint8Array<ArrayBuffer> {
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  if (data instanceof ArrayBuffer) return new Uint8Array(data).slice();
  return data instanceof Blob ? data : String(data);
}

function textOf(data: string | Blob | Uint8Array): string {
  if (data instanceof Blob) return `(${data.size} bytes)`;
  const start = data.slice(0, LONGEST_BODY);
  return typeof start === "string" ? start : new TextDecoder().decode(start);
}
