import { at, sum } from "../../common/index.ts";
import type { Sandbox, StateRules } from "../../environments/index.ts";
import { controlsOf, isSameScreen, newElements } from "./controls.ts";
import { effectOf, looseFieldsOf, messagesOn, pathOf } from "./effect.ts";
import { filledAttemptAfter, fillsFor, madeUpFor } from "./forms.ts";
import { Frontier } from "./frontier.ts";
import { isSearch } from "./locator.ts";
import { nodeOf, twinOf } from "./nodes.ts";
import { controlsShown, moverOf, outcomeTypeOf } from "./outcome.ts";
import { type Edge, type Node, type Outcome, routeTo, screensTo } from "./tree.ts";
import { Lost, Visitor } from "./visitor.ts";

export interface ExplorerOptions {
  /** Actions and resets, of all sandboxes together. No try begins after so many. */
  steps: number;
  rules: StateRules;
  onProgress(share: number): void;
}

/** A search is tried with the name of a record that its list has. */
function textsFor(edge: Edge): string[] {
  const record = isSearch(edge.target) && edge.from.edges.findLast(({ isRecord }) => isRecord);
  return record ? [record.target.name] : madeUpFor(edge, 0);
}

/** Tries an app's controls, and notes what each does. It knows of no task. */
export class Explorer {
  /** The first is the start page. */
  readonly nodes: Node[] = [];
  readonly frontier = new Frontier();
  /** As given, with the fields that were seen to change without a write. */
  readonly ignore: string[];
  steps = 0;

  constructor(private readonly options: ExplorerOptions) {
    this.ignore = [...(options.rules.ignore ?? [])];
  }

  /** Until the steps are spent or nothing is left to try. Its sandboxes are explored side by side. */
  async explore(sandboxes: readonly Sandbox[]): Promise<void> {
    const visitors = sandboxes.map((sandbox) => new Visitor(sandbox));
    await this.begin(at(visitors, 0));
    const running = new Map<Visitor, Promise<unknown>>();
    try {
      do {
        if (running.size > 0) await Promise.race(running.values());
        this.steps = sum(visitors.map(({ steps }) => steps));
        this.options.onProgress(Math.min(1, this.steps / this.options.steps));
        const idle =
          this.steps < this.options.steps ? visitors.filter((each) => !running.has(each)) : [];
        for (const visitor of idle) {
          const edge = this.frontier.take((each) => visitor.isAt(each));
          if (edge)
            running.set(
              visitor,
              this.settle(edge, visitor).then(() => running.delete(visitor)),
            );
        }
      } while (running.size > 0);
    } finally {
      await Promise.allSettled(running.values());
    }
  }

  private async begin(visitor: Visitor): Promise<void> {
    await visitor.reset();
    const before = await visitor.readState();
    await visitor.act({ type: "wait" });
    const after = await visitor.readState();
    if (before && after) this.ignore.push(...looseFieldsOf(before, after, this.ignore));
    const { screen } = visitor;
    visitor.node = this.admit(nodeOf(screen, controlsOf(screen, newElements(screen, []))));
  }

  private async settle(edge: Edge, visitor: Visitor): Promise<void> {
    const wasChanged = visitor.isAt(edge) && visitor.isDirty;
    try {
      await visitor.approach(edge);
      edge.outcome = await this.attempt(edge, visitor);
    } catch (error) {
      if (!(error instanceof Lost)) throw error;
      visitor.node = undefined;
      // One switch may hide another.
      if (wasChanged) return this.settle(edge, visitor);
      edge.outcome = { type: "fails", fills: [] };
    }
    this.frontier.record(edge);
    const filled = filledAttemptAfter(edge);
    if (!filled) return;
    edge.from.edges.push(filled);
    this.frontier.add([filled]);
  }

  private async attempt(edge: Edge, visitor: Visitor): Promise<Outcome> {
    const { from, target, attempt } = edge;
    const stateBefore = await visitor.readState();
    visitor.takeWrites();
    const fills = await visitor.fill(attempt ? fillsFor(from, attempt) : []);
    const before = visitor.screen;
    const text = await visitor.use(edge, textsFor(edge));
    if (text !== undefined)
      fills.push({ field: { kind: "text", edge, target, options: [] }, text });

    const [after, stateAfter] = [visitor.screen, await visitor.readState()];
    const states = stateBefore && stateAfter && { before: stateBefore, after: stateAfter };
    // An app may keep its current page in its state.
    const isNavigation =
      !from.parent && !attempt && target.by === "name" && pathOf(after.url) !== pathOf(before.url);
    if (states && isNavigation)
      this.ignore.push(...looseFieldsOf(states.before, states.after, this.ignore));
    const earlier = [...screensTo(from), before];
    const effect = effectOf(
      { states, writes: visitor.takeWrites(), screen: after, earlier },
      { ...this.options.rules, ignore: this.ignore },
    );
    const trial = { edge, before, after, effect };
    const shown = controlsShown(trial);
    const type = outcomeTypeOf(trial, shown);
    const to = type === "opens" ? this.admit(nodeOf(after, shown, edge)) : undefined;

    const way = [
      from,
      ...routeTo(from)
        .map((step) => step.from)
        .reverse(),
    ];
    visitor.node = to?.parent === edge ? to : way.find(({ screen }) => isSameScreen(after, screen));
    visitor.isDirty ||= fills.length > 0 || ["sets", "picks", "writes"].includes(type);
    const hasAnswered = messagesOn(after, earlier).length > 0;
    return { type, to, effect, fills, hasAnswered, mover: moverOf(trial) };
  }

  /** Gives the node itself, or the known one that stands for it. */
  private admit(node: Node): Node {
    const twin = twinOf(node, this.nodes);
    if (twin) return twin;
    this.nodes.push(node);
    this.frontier.add(node.edges);
    return node;
  }
}
