import { z } from "zod";
import type { DevToolsSession } from "../pipe.ts";

const GROUP = "closed-roots";
const EXPOSE = `function () {
  Object.defineProperty(this.host, "shadowRoot", { value: this, configurable: true });
  window.__tandemLoan?.onEnd(() => delete this.host.shadowRoot);
}`;

const objectSchema = z.object({ objectId: z.string().optional() });
const nodeSchema = z.object({
  backendNodeId: z.number(),
  shadowRootType: z.string().optional(),
  get children() {
    return z.array(nodeSchema).optional();
  },
  get shadowRoots() {
    return z.array(nodeSchema).optional();
  },
});

/**
 * Only DevTools can reach a closed shadow root that the markup declares. This hands each to the
 * page's runtime, in the frames of the page's origin. False if there is none.
 */
export async function exposeClosedRoots(session: DevToolsSession): Promise<boolean> {
  const roots: number[] = [];
  for (let index = 0; ; index++) {
    const expression = `window.__tandem?.documents()[${index}]`;
    const found = await session.send("Runtime.evaluate", { expression, objectGroup: GROUP });
    const { objectId } = z.object({ result: objectSchema }).parse(found).result;
    if (objectId === undefined) break;
    roots.push(...(await rootsIn(session, objectId)));
  }
  for (const backendNodeId of roots) {
    const node = await session.send("DOM.resolveNode", { backendNodeId, objectGroup: GROUP });
    const { objectId } = z.object({ object: objectSchema }).parse(node).object;
    await session.send("Runtime.callFunctionOn", { objectId, functionDeclaration: EXPOSE });
  }
  session.tell("Runtime.releaseObjectGroup", { objectGroup: GROUP });
  return roots.length > 0;
}

async function rootsIn(session: DevToolsSession, objectId: string): Promise<number[]> {
  // The markup is many times cheaper than the tree.
  const markup = await session.send("DOM.getOuterHTML", { objectId, includeShadowDOM: true });
  const { outerHTML } = z.object({ outerHTML: z.string() }).parse(markup);
  if (!outerHTML.includes('shadowrootmode="closed"')) return [];
  const tree = await session.send("DOM.describeNode", { objectId, depth: -1, pierce: true });
  return closedBelow(z.object({ node: nodeSchema }).parse(tree).node);
}

function closedBelow(node: z.infer<typeof nodeSchema>): number[] {
  const { backendNodeId, shadowRootType, children = [], shadowRoots = [] } = node;
  const below = [...shadowRoots, ...children].flatMap(closedBelow);
  return shadowRootType === "closed" ? [backendNodeId, ...below] : below;
}
