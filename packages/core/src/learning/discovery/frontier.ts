import { at } from "../../common/index.ts";
import { echoes } from "./effect.ts";
import { isBox, isTextField, suggests } from "./forms.ts";
import { hasWords, isPlain, isSearch, overlapOf, textsOf } from "./locator.ts";
import { choiceOf, type Edge, labelOf, type Node, routeTo, shapeOf } from "./tree.ts";

/** A family up to this size is tried whole, since its members may each do something else. */
const SMALL_FAMILY = 6;
const DEEPEST = 6;
/** What a step of the way costs, and what it saves not to start again. A penalty is in the same unit. */
const STEP = 0.5;
const NEAR = 1;
/** What is taken off for a filled form whose button has already complained or written. */
const LIKELY_FORM = 0.7;
/** What is added for a list that is only shown again, in another order or in part. */
const SHUFFLED = 1.5;
const NEVER = Number.POSITIVE_INFINITY;

/** The tried edges by which an untried one's outcome can be foreseen. Each list grows as more are tried. */
interface Kin {
  /** The same control on the same kind of screen, in any row. */
  peers: Edge[];
  /** The same control on any screen. */
  namesakes: Edge[];
  /** The other members of its menu or list. */
  siblings: Edge[];
  /** How many members that has. */
  size: number;
  /** Its siblings on every screen of its kind. */
  cousins: Edge[];
  /** Its siblings on screens of any kind. */
  relatives: Edge[];
  /** All of its screen. */
  neighbours: Edge[];
  row: string;
}

const distinct = (edges: readonly Edge[]): number => new Set(edges.map(shapeOf)).size;
const writes = ({ outcome }: Edge): boolean => outcome?.type === "writes";
const isButton = ({ target }: Edge): boolean => target.role === "button";
/** At once, or after a confirmation. */
const acts = (edge: Edge): boolean =>
  writes(edge) ||
  (edge.outcome?.to?.parent === edge &&
    edge.outcome.to.edges.some((each) => writes(each) && !each.attempt));
/** Links that sort, filter or page a list only show it again. */
const shuffles = ({ outcome, from }: Edge): boolean =>
  !outcome?.effect && (outcome?.to?.kind ?? from.kind) === from.kind;

/** A form's fields all save themselves, or none does. */
function familyOf(edge: Edge): string {
  if (edge.attempt) return "filled";
  const isField =
    (isTextField(edge) && !suggests(edge)) || (isBox(edge) && edge.target.by === "name");
  return `${edge.type} ${isField ? "field" : edge.family}`;
}

/** One option of a menu, or one field of a form, shows what the others do. */
function speaksForSiblings(edge: Edge): boolean {
  const { type, effect } = edge.outcome ?? {};
  if (type === "picks") return true;
  if (type === "sets") return edge.type !== "click" || isBox(edge);
  const isOption = edge.type !== "type" && !isButton(edge) && !isBox(edge);
  return isOption && effect !== undefined && echoes(effect, choiceOf(edge));
}

/** Decides what to try next: a near control whose outcome cannot be foreseen. */
export class Frontier {
  private readonly untried = new Set<Edge>();
  private readonly lists = new Map<string, Edge[]>();
  private readonly kin = new Map<Edge, Kin>();
  /** What it costs to get to each node. One that a dull control led to stays dull. */
  private readonly nodes = new Map<Node, { number: number; cost: number }>();
  private readonly penalties = new Map<Edge, number>();
  /** The names of the buttons that have sent a form. */
  private readonly submitters = new Set<string>();
  /** The peers of the edges that are being tried, which have no outcome to go by yet. */
  private readonly busy = new Set<Edge[]>();

  add(edges: readonly Edge[]): void {
    const list = (...key: unknown[]): Edge[] => {
      const found = this.lists.get(key.join("\n")) ?? [];
      this.lists.set(key.join("\n"), found);
      return found;
    };
    for (const edge of edges) {
      const { from, target } = edge;
      const { number } = this.placeOf(from);
      this.kin.set(edge, {
        peers: list("peers", from.kind, labelOf(edge)),
        namesakes: list("namesakes", labelOf(edge)),
        siblings: list("siblings", number, familyOf(edge)),
        size: from.edges.filter((each) => each.family === edge.family).length,
        cousins: list("cousins", from.kind, familyOf(edge)),
        relatives: list("relatives", familyOf(edge)),
        neighbours: list("neighbours", number),
        row: target.by === "row" ? textsOf(target).join() : "",
      });
      if (routeTo(from).length <= DEEPEST) this.untried.add(edge);
    }
  }

  /** `isNear` says which can be tried without starting again. Nothing if none is left for now. */
  take(isNear: (edge: Edge) => boolean): Edge | undefined {
    let best: { edge?: Edge; cost: number; penalty: number } = { cost: NEVER, penalty: 0 };
    for (const edge of this.untried) {
      // A dialog's last button is usually the one that acts.
      const order = edge.from.parent && isButton(edge) ? edge.index / 1e4 : 0;
      const least = this.placeOf(edge.from).cost - (isNear(edge) ? NEAR : 0) - order;
      if (least - LIKELY_FORM >= best.cost || this.busy.has(this.kinOf(edge).peers)) continue;
      const penalty = this.penaltyOf(edge);
      if (least + penalty < best.cost) best = { edge, cost: least + penalty, penalty };
    }
    if (!best.edge) return undefined;
    this.untried.delete(best.edge);
    this.penalties.set(best.edge, best.penalty);
    this.busy.add(this.kinOf(best.edge).peers);
    return best.edge;
  }

  /** Once it has its outcome. */
  record(edge: Edge): void {
    const { peers, namesakes, siblings, cousins, relatives, neighbours } = this.kinOf(edge);
    this.busy.delete(peers);
    if (edge.attempt && writes(edge)) this.submitters.add(edge.target.name);
    for (const list of [peers, namesakes, siblings, cousins, relatives, neighbours])
      list.push(edge);
  }

  /** The edge itself if it was tried, or else a tried one that it probably acts like. */
  modelOf = (edge: Edge): Edge | undefined => {
    const { peers, namesakes, siblings, size, row } = this.kinOf(edge);
    const writing = siblings.filter(writes);
    // An option does nothing to a record that has it already, and works on the others.
    const isIdle =
      edge.outcome &&
      !writes(edge) &&
      !isButton(edge) &&
      !isBox(edge) &&
      edge.type !== "type" &&
      edge.target.by === "name" &&
      writing.length > 1 &&
      writing.length >= siblings.length - 1 &&
      routeTo(edge.from).some(({ target }) => target.by === "row");
    if (edge.outcome) return isIdle ? writing.at(-1) : edge;
    const likeness = (other: Edge): number =>
      2 * overlapOf(edge.variant, other.variant) +
      overlapOf(edge.target.context, other.target.context);
    const likest = (edges: readonly Edge[]): Edge | undefined =>
      edges
        .filter(({ outcome }) => outcome?.type !== "fails")
        .sort((a, b) => likeness(b) - likeness(a))[0];
    // Another list of the same records may have shown a sort of record that this one has not.
    const leadsAlike = (other: Edge): boolean =>
      peers.some(({ outcome }) => outcome?.to && outcome.to.kind === other.outcome?.to?.kind);
    if (
      peers.length > 1 &&
      !edge.isRecord &&
      new Set(peers.map(({ outcome }) => outcome?.to?.kind)).size === peers.length
    )
      return undefined;
    if (peers.length > 0)
      return likest([...peers, ...(edge.isRecord ? namesakes.filter(leadsAlike) : [])]);
    if (edge.target.by === "row")
      return (
        likest(namesakes.filter((other) => this.kinOf(other).row === row)) ?? likest(namesakes)
      );
    if (edge.type === "type" && isSearch(edge.target))
      return namesakes.find(({ outcome }) => outcome?.type === "finds") ?? likest(namesakes);
    const offersTheSame = (other: Edge): boolean => {
      const [own, theirs] = [edge.from.parent, other.from.parent];
      const isSibling =
        own?.from === theirs?.from &&
        own?.target.by === "row" &&
        own.target.name === theirs?.target.name;
      return (
        isSibling ||
        (other.from.looks === edge.from.looks && own?.target.role === theirs?.target.role)
      );
    };
    const twin = likest(namesakes.filter(offersTheSame));
    if (twin || edge.type === "type" || isBox(edge) || isButton(edge)) return twin;
    const isMenu = size > SMALL_FAMILY && writing.length > 1 && distinct(writing) === 1;
    return writing.find(speaksForSiblings) ?? (isMenu ? writing[0] : undefined);
  };

  private kinOf(edge: Edge): Kin {
    return at([this.kin.get(edge) ?? []].flat(), 0);
  }

  private placeOf(node: Node): { number: number; cost: number } {
    const { parent } = node;
    const place = this.nodes.get(node) ?? {
      number: this.nodes.size,
      cost: parent
        ? this.placeOf(parent.from).cost +
          STEP +
          (this.penalties.get(parent) ?? 0) / 3 +
          (node.kind === parent.from.kind && parent.target.role === "link" ? SHUFFLED : 0)
        : 0,
    };
    this.nodes.set(node, place);
    return place;
  }

  /** How little a try is likely to teach. */
  private penaltyOf(edge: Edge): number {
    const { peers, namesakes } = this.kinOf(edge);
    if (edge.target.by === "name" && peers.length > 0) return NEVER;
    const elsewhere = namesakes.filter(({ from }) => from.kind !== edge.from.kind);
    const kinds = new Set(elsewhere.map(({ from }) => from.kind)).size;
    // A form's button does nothing until the form is filled in, so that says nothing of the next form's.
    const mayWait =
      isButton(edge) &&
      !(edge.attempt && !this.submitters.has(edge.target.name)) &&
      edge.target.by === "name" &&
      (elsewhere[0]?.outcome?.type === "nothing" ||
        (this.submitters.has(edge.target.name) && edge.from.edges.some(isTextField)));
    // Two lists of records look alike, and only a third that acts alike shows that they are one.
    const isPromising = edge.isRecord || edge.attempt || elsewhere.some(acts);
    const habit =
      mayWait || elsewhere.length === 0
        ? 0
        : 1.5 * Math.max(0, kinds - distinct(elsewhere) + (isPromising ? 0 : 0.7));
    if (
      edge.type === "type" &&
      isSearch(edge.target) &&
      edge.from.edges.some(({ isRecord }) => isRecord)
    )
      return namesakes.some(({ outcome }) => outcome?.type === "finds") ? NEVER : namesakes.length;
    const known = habit + this.linkPenaltyOf(edge);
    if (edge.target.by === "row") return known + this.rowPenaltyOf(edge);
    return known + (edge.attempt ? this.formPenaltyOf(edge) : this.namePenaltyOf(edge));
  }

  private linkPenaltyOf(edge: Edge): number {
    if (edge.target.role !== "link" || edge.isRecord) return 0;
    const { cousins, relatives } = this.kinOf(edge);
    const isDull = relatives.length > 1 && relatives.every(shuffles);
    return cousins.filter(shuffles).length + (isDull ? 2 * SHUFFLED : 0);
  }

  private rowPenaltyOf(edge: Edge): number {
    const { peers, namesakes, size, row } = this.kinOf(edge);
    if (namesakes.some((other) => this.kinOf(other).row === row)) return NEVER;
    if (peers.length > 0 && peers.every(({ outcome }) => outcome?.type === "sets")) return NEVER;
    const alike = peers.filter(({ variant }) => variant.join() === edge.variant.join());
    // Each of a page's switches is another setting.
    if (peers.length > 1 && distinct(peers) === peers.length)
      return peers.every(writes) ? 0 : 0.3 * peers.length;
    if (alike.length === 0)
      return (edge.isRecord ? 0.4 : 1) * peers.length + 1.5 * (peers.length - distinct(peers));
    if (peers.length === 1) return 1;
    return size <= SMALL_FAMILY || distinct(alike) > 1 ? 2 + peers.length : NEVER;
  }

  private formPenaltyOf(edge: Edge): number {
    const { siblings } = this.kinOf(edge);
    const { edges } = edge.from;
    const bare = edges.find((other) => other.element === edge.element && !other.attempt)?.outcome;
    const isLikely = !bare || bare.hasAnswered || bare.effect;
    const mayBePicker = (other: Edge): boolean =>
      suggests(other) ||
      (isPlain(other.target) && other.target.by === "name" && hasWords(other.target.name));
    const isUnknown = ({ outcome }: Edge): boolean =>
      !outcome || (outcome.to?.edges.every((option) => !option.outcome) ?? false);
    const waits = !bare?.effect && edges.some((other) => mayBePicker(other) && isUnknown(other));
    return (
      (isLikely ? -LIKELY_FORM : 0.5) +
      1.5 * Number(waits) +
      Number(edge.attempt === 2) +
      siblings.length / 3 +
      1.5 * Number(siblings.some(writes))
    );
  }

  private namePenaltyOf(edge: Edge): number {
    const { siblings, neighbours, size } = this.kinOf(edge);
    const { type, target, element, from } = edge;
    // Such a box selects a whole list, and no instruction can name it.
    if (isBox(edge) && ![target.name, ...target.context, ...target.captions].some(hasWords))
      return NEVER;
    if (
      !isButton(edge) &&
      !(isBox(edge) && siblings.some(writes)) &&
      siblings.some(speaksForSiblings)
    )
      return NEVER;
    const bare = choiceOf(edge).replace(/^[^\p{L}\p{N}]+/u, "");
    const isChosen =
      type === "select"
        ? edge.option === element.value
        : target.role === "radio"
          ? element.states?.includes("checked")
          : isPlain(target) && from.parent?.target.name.startsWith(bare) && hasWords(bare);
    if (isChosen) return 5;

    const repeats = siblings.length - distinct(siblings);
    const isDud = (other: Edge): boolean =>
      other.outcome?.type === "nothing" &&
      !other.outcome.hasAnswered &&
      other.target.role === target.role;
    const likeDuds = neighbours.filter(
      (other) => isDud(other) && other.target.hints[0] === target.hints[0],
    ).length;
    // "Save and close" does what "Save" did.
    const opening = (each: Edge): string | undefined => each.target.name.split(" ")[0];
    const isVariation = from.edges.some(
      (other) => other.attempt && opening(other) === opening(edge),
    );
    if (isButton(edge))
      return (
        2 * Number(isVariation) +
        0.2 * repeats +
        0.8 * Math.max(0, likeDuds - 1) +
        Number(!hasWords(target.name)) / 2
      );
    const isInForm =
      !suggests(edge) &&
      (isTextField(edge) || isBox(edge)) &&
      from.edges.some(isButton) &&
      from.edges.some(isTextField);
    return (
      (size > SMALL_FAMILY ? 0.8 : 0.4) * repeats +
      (isInForm && !siblings.some(writes) ? 1.5 : 0) +
      (isPlain(target) && target.captions.length === 0 ? neighbours.filter(isDud).length : likeDuds)
    );
  }
}
