import type { CDPSession } from "playwright-core";
import { z } from "zod";
import { DevToolsSession, type Transport } from "../pipe.ts";

const ROOT = "";

const relayedSchema = z.object({ sessionId: z.string(), message: z.string() });
const messageSchema = z.object({
  id: z.number().optional(),
  method: z.string().default(""),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});

/** Playwright types each method's parameters, where a transport passes any on. */
interface AnySender {
  send(method: string, params?: object): Promise<unknown>;
}

interface Call {
  sessionId: string;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/**
 * Our sessions over one of Playwright's. That cannot address the frames and workers below its
 * page, so their messages travel inside their parent's.
 */
export class Relay implements Transport {
  readonly root: DevToolsSession;
  private readonly sessions = new Map<string, DevToolsSession>();
  private readonly calls = new Map<number, Call>();
  private readonly sender: AnySender;
  private nextId = 1;

  constructor(session: CDPSession) {
    this.sender = session;
    this.root = this.adopt(ROOT);
    session.on("event", ({ method, params }) => this.root.emit(method, params));
  }

  call(method: string, given?: object, sessionId = ROOT): Promise<unknown> {
    const params = method === "Target.setAutoAttach" ? { ...given, flatten: false } : given;
    if (sessionId === ROOT) return this.sender.send(method, params);
    const session = this.sessions.get(sessionId);
    if (!session) return Promise.reject(new Error("the page has closed"));
    return new Promise((resolve, reject) => {
      const id = this.nextId++;
      this.calls.set(id, { sessionId, resolve, reject });
      const message = JSON.stringify({ id, method, params });
      this.call("Target.sendMessageToTarget", { sessionId, message }, session.parentId).catch(
        reject,
      );
    });
  }

  adopt(sessionId: string, parentId?: string): DevToolsSession {
    const session = new DevToolsSession(this, sessionId, parentId);
    this.sessions.set(sessionId, session);
    return session.on("Target.receivedMessageFromTarget", (event) => this.receive(event));
  }

  forget(sessionId: string): void {
    this.sessions.delete(sessionId);
    for (const { id, parentId } of this.sessions.values())
      if (parentId === sessionId) this.forget(id);
    for (const [id, call] of this.calls) {
      if (call.sessionId !== sessionId) continue;
      this.calls.delete(id);
      call.reject(new Error("the page has closed"));
    }
  }

  private receive(event: unknown): void {
    const { sessionId, message } = relayedSchema.parse(event);
    const { id, method, params, result, error } = messageSchema.parse(JSON.parse(message));
    if (id === undefined) {
      this.sessions.get(sessionId)?.emit(method, params);
      return;
    }
    const call = this.calls.get(id);
    this.calls.delete(id);
    if (error) call?.reject(new Error(error.message));
    else call?.resolve(result);
  }
}
