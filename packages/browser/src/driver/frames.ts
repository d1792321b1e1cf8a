import { messageOf } from "@tandem/core/common";
import { type Box, type Element, type Point, pointSchema } from "@tandem/core/gui";
import type { Frame } from "playwright-core";
import { z } from "zod";
import type { DevToolsSession } from "../pipe.ts";
import {
  type ActionTarget,
  type Aim,
  aimSchema,
  type PageReading,
  pageReadingSchema,
} from "./protocol.ts";

/** Joins the id of a frame of another origin and an id within it. */
const SEPARATOR = "/";

const evaluatedSchema = z.object({
  result: z.object({ value: z.unknown().optional(), description: z.string().optional() }),
  exceptionDetails: z.object({ text: z.string() }).optional(),
});

/** Whether a screen's element is in a frame of another origin. */
export const isInOtherFrame = ({ id = "" }: Element): boolean => id.includes(SEPARATOR);

export type InputKind = "press" | "type" | "select" | "scroll";

/** With the runtime of the frame that has the target. */
export type FrameAim = Aim & { runtime: FrameRuntime };

export interface ReadOptions {
  /** An expression to evaluate first, in the same round trip. */
  prelude?: string;
  /** Also finds the visible text, which takes a second walk through the page. */
  withText?: boolean;
}

const lostDocument =
  /context was destroyed|navigated or closed|find (default execution )?context|frame was detached/i;

/** The call failed because its document has been left. */
export function isDocumentLost(error: unknown): boolean {
  return lostDocument.test(messageOf(error));
}

/** The runtime of one frame, which also covers the frames of its origin inside it. */
export class FrameRuntime {
  private readonly children = new Map<string, FrameRuntime>();

  /** With a session, calls bypass Playwright, which is several times faster. */
  constructor(
    private readonly frame: Frame,
    private readonly session?: DevToolsSession,
  ) {}

  /** Values cross as JSON text, which is much cheaper than the protocol's own encoding. */
  async evaluate<T>(expression: string, schema: z.ZodType<T>): Promise<T> {
    const script = `(async () => JSON.stringify((await (${expression})) ?? null))()`;
    return schema.parse(JSON.parse(String(await this.run(script))));
  }

  async observe(milliseconds: number, options: ReadOptions): Promise<PageReading> {
    const { prelude = "0", withText = false } = options;
    const seen = await this.evaluate(
      `${prelude}, __tandem.observe(${milliseconds}, ${withText})`,
      pageReadingSchema,
    );
    if (!seen.elements.some(({ role }) => role === "frame")) return seen;
    const opened = seen.elements.map(async (element) => {
      if (element.role !== "frame") return [element];
      const { elements, visible } = await this.observeChild(element, milliseconds, withText);
      if (seen.visible.frames.includes(element.id ?? "")) seen.visible.text += `\n${visible.text}`;
      return elements;
    });
    return { ...seen, elements: (await Promise.all(opened)).flat() };
  }

  async aim(gesture: InputKind, target: ActionTarget, text = ""): Promise<FrameAim> {
    const [frame, ...inner] = target.element?.split(SEPARATOR) ?? [];
    if (frame !== undefined && inner.length > 0) {
      return this.aimInChild(frame, gesture, { element: inner.join(SEPARATOR) }, text);
    }
    const given = `${JSON.stringify(target)}, ${JSON.stringify(text)}`;
    const aim = await this.evaluate(`__tandem.targets.${gesture}(${given})`, aimSchema);
    if (aim.frame === undefined) return { ...aim, runtime: this };
    return this.aimInChild(aim.frame, gesture, target, text);
  }

  /** Waits until the page has dealt with the last key. False if that made it leave. */
  async keepUp(): Promise<boolean> {
    try {
      await this.evaluate("__tandem.keepUp()", z.null());
      return true;
    } catch (error) {
      if (isDocumentLost(error)) return false;
      throw error;
    }
  }

  async drawn(): Promise<void> {
    await this.evaluate("__tandem.drawn()", z.null());
  }

  private async run(expression: string): Promise<unknown> {
    if (!this.session) return this.frame.evaluate(expression);
    const answer = await this.session.send("Runtime.evaluate", { expression, awaitPromise: true });
    const { result, exceptionDetails } = evaluatedSchema.parse(answer);
    if (!exceptionDetails) return result.value;
    throw new Error(result.description ?? exceptionDetails.text);
  }

  private async child(id: string): Promise<FrameRuntime | undefined> {
    const known = this.children.get(id);
    if (known && !known.frame.isDetached()) return known;
    const handle = await this.frame.evaluateHandle<Node>(`__tandem.node(${JSON.stringify(id)})`);
    const frame = await handle.asElement()?.contentFrame();
    await handle.dispose();
    // A frame that may not run scripts, or shows an error page, has no runtime.
    if (!frame || !(await frame.evaluate("'__tandem' in window"))) return undefined;
    const child = new FrameRuntime(frame);
    this.children.set(id, child);
    return child;
  }

  private originOf(id: string): Promise<Point> {
    return this.evaluate(`__tandem.frameOrigin(${JSON.stringify(id)})`, pointSchema);
  }

  private async observeChild(
    frame: Element,
    milliseconds: number,
    withText: boolean,
  ): Promise<PageReading> {
    const { id = "", states = [] } = frame;
    const child = await this.child(id);
    if (!child) return { elements: [frame], visible: { text: "", frames: [] } };
    const [[x, y], { elements, visible }] = await Promise.all([
      this.originOf(id),
      child.observe(milliseconds, { withText }),
    ]);
    const inherited = states.filter((state) => state === "offscreen" || state === "covered");
    const placed = elements.map((element) => ({
      ...element,
      id: `${id}${SEPARATOR}${element.id}`,
      ...(element.group && { group: `${id}${SEPARATOR}${element.group}` }),
      states: [...new Set([...(element.states ?? []), ...inherited])],
      box: element.box && shifted(element.box, [Math.round(x), Math.round(y)]),
    }));
    return { elements: placed, visible };
  }

  private async aimInChild(
    id: string,
    gesture: InputKind,
    target: ActionTarget,
    text: string,
  ): Promise<FrameAim> {
    const child = await this.child(id);
    if (!child) return { refusal: `The screen has no frame ${id} that can be read`, runtime: this };
    const { refusal } = await this.aim("press", { element: id });
    if (refusal) return { refusal, runtime: this };
    const [left, top] = await this.originOf(id);
    const point: Point | undefined = target.point && [
      target.point[0] - left,
      target.point[1] - top,
    ];
    const aim = await child.aim(gesture, { ...target, point }, text);
    if (!aim.point) return aim;
    // The browser routes presses between processes by what it last drew.
    await this.drawn();
    const [x, y] = await this.originOf(id);
    return { ...aim, point: [aim.point[0] + x, aim.point[1] + y] };
  }
}

function shifted([x1, y1, x2, y2]: Box, [x, y]: Point): Box {
  return [x1 + x, y1 + y, x2 + x, y2 + y];
}
