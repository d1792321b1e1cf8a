import { EventEmitter } from "node:events";
import type { Readable, Writable } from "node:stream";
import type { ConnectOverCDPTransport } from "playwright-core";

/** Playwright numbers its calls from 1. Ours start here, so that the answers can be told apart. */
const FIRST_CALL_ID = 1e9;

interface Message {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

interface Call {
  sessionId?: string;
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
}

/** What carries the calls of sessions. */
export interface Transport {
  call(method: string, params?: object, sessionId?: string): Promise<unknown>;
  adopt(sessionId: string, parentId?: string): DevToolsSession;
  forget(sessionId: string): void;
}

/** A DevTools session of our own. It emits the protocol's events by name. */
export class DevToolsSession extends EventEmitter<Record<string, [unknown]>> {
  constructor(
    private readonly transport: Transport,
    readonly id: string,
    readonly parentId?: string,
  ) {
    super();
  }

  send(method: string, params?: object): Promise<unknown> {
    return this.transport.call(method, params, this.id);
  }

  /** For a call that fails only when its subject has gone, which leaves nothing to do. */
  tell(method: string, params?: object): void {
    this.send(method, params).catch(() => undefined);
  }

  /** For a session that has ended. The calls that it had in hand fail. */
  forget(): void {
    this.transport.forget(this.id);
  }

  /** A session that was attached through this one. */
  child(sessionId: string): DevToolsSession {
    return this.transport.adopt(sessionId, this.id);
  }
}

/**
 * The DevTools pipe of a browser, shared between Playwright and our own sessions. Playwright's
 * bookkeeping for a call costs more than the browser's work on a mouse event.
 */
export class Pipe implements Transport {
  readonly forPlaywright: ConnectOverCDPTransport = {
    send: (message) => this.write(message),
    close: () => this.output.end(),
  };
  private readonly calls = new Map<number, Call>();
  private readonly sessions = new Map<string, DevToolsSession>();
  private nextId = FIRST_CALL_ID;
  private closed = false;

  constructor(
    private readonly output: Writable,
    input: Readable,
  ) {
    let unfinished = "";
    input.setEncoding("utf8").on("data", (chunk: string) => {
      const [first = "", ...others] = chunk.split("\0");
      unfinished += first;
      for (const next of others) {
        this.receive(JSON.parse(unfinished));
        unfinished = next;
      }
    });
    for (const stream of [input, output]) {
      stream.on("error", () => this.close()).on("close", () => this.close());
    }
  }

  call(method: string, params?: object, sessionId?: string): Promise<unknown> {
    if (this.closed) return Promise.reject(new Error("the browser has gone"));
    return new Promise((resolve, reject) => {
      const id = this.nextId++;
      this.calls.set(id, { sessionId, resolve, reject });
      this.write({ id, method, params, sessionId });
    });
  }

  /** Takes over the events of a session that we attached. */
  adopt(sessionId: string, parentId?: string): DevToolsSession {
    const session = new DevToolsSession(this, sessionId, parentId);
    this.sessions.set(sessionId, session);
    // The browser never answers the calls that a page had in hand when it crashed or closed.
    session.on("Inspector.targetCrashed", () => this.abandon("the page has crashed", sessionId));
    session.on("Inspector.detached", () => this.forget(sessionId));
    return session;
  }

  /** Lets go of a session that has ended, and of those that were attached through it. */
  forget(sessionId: string): void {
    this.sessions.delete(sessionId);
    for (const { id, parentId } of this.sessions.values())
      if (parentId === sessionId) this.forget(id);
    this.abandon("the page has closed", sessionId);
  }

  /** The messages of one tick leave in one write. */
  private write(message: object): void {
    if (this.output.writableCorked === 0) {
      this.output.cork();
      process.nextTick(() => this.output.uncork());
    }
    this.output.write(`${JSON.stringify(message)}\0`);
  }

  private receive(message: Message): void {
    const { id = 0, sessionId = "", method = "", error } = message;
    const session = this.sessions.get(sessionId);
    if (id >= FIRST_CALL_ID) {
      const call = this.calls.get(id);
      this.calls.delete(id);
      if (error) call?.reject(new Error(error.message));
      else call?.resolve(message.result);
    } else if (session) {
      session.emit(method, message.params);
    } else {
      // Playwright expects its promises to settle between one message and the next.
      setImmediate(() => this.forPlaywright.onmessage?.(message));
    }
  }

  private abandon(reason: string, sessionId?: string): void {
    for (const [id, call] of this.calls) {
      if (sessionId !== undefined && call.sessionId !== sessionId) continue;
      this.calls.delete(id);
      call.reject(new Error(reason));
    }
  }

  private close(): void {
    if (this.closed) return;
    this.closed = true;
    this.abandon("the browser has gone");
    setImmediate(() => this.forPlaywright.onclose?.());
  }
}
