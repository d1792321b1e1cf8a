import { excerptOf, type Forbidden, isHeartbeat } from "@tandem/core/environments";
import { z } from "zod";
import { pageScript } from "../driver/page-script.ts";
import {
  type ForbiddenThing,
  type GuardMessage,
  type GuardRules,
  guardMessageSchema,
} from "../driver/protocol.ts";
import type { DevToolsSession } from "../pipe.ts";
import type { WriteHold } from "./write-hold.ts";

const BINDING = "__tandemTell";
/** A timer's request takes a moment to reach us. */
const TIMER_MARGIN_MS = 200;
const frameTypes = ["page", "iframe"];

const attachedSchema = z.object({
  sessionId: z.string(),
  targetInfo: z.object({ type: z.string() }),
});
const createdSchema = z.object({
  context: z.object({
    id: z.number(),
    auxData: z.object({ isDefault: z.boolean().optional() }).optional(),
  }),
});
const destroyedSchema = z.object({ executionContextId: z.number() });
const calledSchema = destroyedSchema.extend({ name: z.string(), payload: z.string() });
const evaluatedSchema = z.object({ result: z.object({ value: z.unknown().optional() }) });

/** Puts `page/guard.ts` into every frame, pop-up and worker, and talks to it there. */
export class Guards {
  /** The ids of each target's execution contexts. */
  private readonly contexts = new Map<DevToolsSession, Set<number>>();

  private constructor(
    private readonly script: string,
    private readonly hold: WriteHold | undefined,
    private readonly onForbidden: (what: ForbiddenThing) => void,
  ) {}

  /** `runtime` is given for a borrowed page. It goes into frames with the guard, and out with it. */
  static async create(
    forbidden: Forbidden,
    hold: WriteHold | undefined,
    onForbidden: (what: ForbiddenThing) => void,
    runtime?: URL,
  ): Promise<Guards> {
    const rules: GuardRules = { forbidden, holdsWrites: hold !== undefined };
    const guard = `globalThis.__tandemRules = ${JSON.stringify(rules)};
      ${await pageScript(new URL("../page/guard.ts", import.meta.url))}`;
    const script = runtime
      ? `${await pageScript(new URL("../page/loan.ts", import.meta.url))}
        __tandemLoan.install(() => {
          ${guard}
          if ("document" in globalThis) { ${await pageScript(runtime)} }
        });`
      : guard;
    const guards = new Guards(`if (!globalThis.__tandemRules) { ${script} }`, hold, onForbidden);
    if (hold)
      hold.onWaiting = (isWaiting) =>
        void guards.evaluateEverywhere(`__tandemHeld.timers.setStopped(${isWaiting})`);
    return guards;
  }

  coverBrowser(browser: DevToolsSession): Promise<void> {
    return this.attachBelow(browser, ["page", "shared_worker", "service_worker"]);
  }

  /** With its frames and its own workers. */
  async coverPage(page: DevToolsSession): Promise<void> {
    await this.enter(page, true);
  }

  /** Takes back all that was put into a borrowed page. */
  async withdraw(): Promise<void> {
    // No new document gets the script after this. A worker has no such domain, and refuses.
    await Promise.allSettled([...this.contexts.keys()].map((each) => each.send("Page.disable")));
    await this.evaluateEverywhere("__tandemLoan.end()");
  }

  /** For how long a debounce or an autosave may still send something for an action `since` ms ago. */
  async timersRemaining(since: number): Promise<number> {
    const delays = await this.evaluateEverywhere(`__tandemHeld.timers.remaining(${since})`);
    const longest = Math.max(0, ...delays.filter((delay) => typeof delay === "number"));
    return longest && longest + TIMER_MARGIN_MS;
  }

  /** New targets wait, before their first script, until every session has let them run. */
  private async attachBelow(parent: DevToolsSession, types: string[]): Promise<void> {
    const entering: Promise<unknown>[] = [];
    parent.on("Target.attachedToTarget", (event) => {
      const { sessionId, targetInfo } = attachedSchema.parse(event);
      entering.push(this.enter(parent.child(sessionId), frameTypes.includes(targetInfo.type)));
    });
    parent.on("Target.detachedFromTarget", (event) => {
      const { sessionId } = attachedSchema.pick({ sessionId: true }).parse(event);
      for (const session of this.contexts.keys()) {
        if (session.id !== sessionId) continue;
        this.contexts.delete(session);
        session.forget();
      }
    });
    await parent.send("Target.setAutoAttach", {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter: types.map((type) => ({ type })),
    });
    await Promise.all(entering);
  }

  /** The calls leave together, because a waiting worker may answer none until it is let run. */
  private enter(session: DevToolsSession, isFrame: boolean): Promise<unknown> {
    const { script } = this;
    const contexts = new Set<number>();
    this.contexts.set(session, contexts);
    session.on("Runtime.executionContextCreated", (event) => {
      const { id, auxData } = createdSchema.parse(event).context;
      if (auxData?.isDefault !== false) contexts.add(id);
    });
    session.on("Runtime.executionContextDestroyed", (event) =>
      contexts.delete(destroyedSchema.parse(event).executionContextId),
    );
    session.on("Runtime.executionContextsCleared", () => contexts.clear());
    session.on("Runtime.bindingCalled", (event) => this.hear(session, calledSchema.parse(event)));
    // A shared or service worker that starts again keeps its target.
    session.on("Inspector.targetReloadedAfterCrash", () => {
      session.tell("Runtime.addBinding", { name: BINDING });
      session.tell("Runtime.evaluate", { expression: script });
      session.tell("Runtime.runIfWaitingForDebugger");
    });
    // These fail only when the target has gone.
    return Promise.allSettled([
      session.send("Runtime.enable"),
      session.send("Runtime.addBinding", { name: BINDING }),
      ...(isFrame
        ? [
            session.send("Page.enable"),
            session.send("Page.addScriptToEvaluateOnNewDocument", {
              source: script,
              runImmediately: true,
            }),
          ]
        : [session.send("Runtime.evaluate", { expression: script })]),
      this.attachBelow(session, ["iframe", "worker"]),
      session.send("Runtime.runIfWaitingForDebugger"),
    ]);
  }

  private hear(session: DevToolsSession, call: z.infer<typeof calledSchema>): void {
    const message = call.name === BINDING ? messageIn(call.payload) : undefined;
    if (message?.type === "forbidden") this.onForbidden(message.what);
    if (message?.type !== "socket-message") return;
    const { id, url, body } = message;
    const answer = (isApproved: boolean): Promise<unknown> =>
      evaluate(
        session,
        call.executionContextId,
        `__tandemHeld.sockets.answer(${id}, ${isApproved})`,
      );
    if (isHeartbeat(url, body)) {
      void answer(true);
      return;
    }
    this.hold?.add({
      write: { kind: "socket", url: excerptOf(url), body: excerptOf(body) },
      url,
      send: async () => {
        if (!(await answer(true))) throw new Error("The socket has closed");
      },
      cancel: () => void answer(false),
    });
  }

  private evaluateEverywhere(expression: string): Promise<unknown[]> {
    return Promise.all(
      [...this.contexts].flatMap(([session, ids]) =>
        [...ids].map((id) => evaluate(session, id, expression)),
      ),
    );
  }
}

/** Nothing if the context has gone. */
function evaluate(
  session: DevToolsSession,
  contextId: number,
  expression: string,
): Promise<unknown> {
  return session.send("Runtime.evaluate", { expression, contextId }).then(
    (answer) => evaluatedSchema.parse(answer).result.value,
    () => undefined,
  );
}

/** The page's own scripts can call the binding too, with anything. */
function messageIn(payload: string): GuardMessage | undefined {
  try {
    return guardMessageSchema.parse(JSON.parse(payload));
  } catch {
    return undefined;
  }
}
