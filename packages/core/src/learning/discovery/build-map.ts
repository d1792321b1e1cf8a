import { groupBy, wordsOf } from "../../common/index.ts";
import { webUrl } from "../../environments/index.ts";
import { hasState } from "../../gui/index.ts";
import { isDialog } from "./controls.ts";
import { echoes, pathOf } from "./effect.ts";
import { fieldsOf, madeUpFor, suggests } from "./forms.ts";
import { hasWords, nameOf, textsOf } from "./locator.ts";
import {
  type AppMap,
  type MapField,
  type MapLink,
  type MapScreen,
  type MapSkill,
  withOnly,
} from "./map.ts";
import { isOption, skillOf, stateOf, tidied } from "./skills.ts";
import { choiceOf, type Edge, type Node, routeTo } from "./tree.ts";
import { commitKeyOf } from "./visitor.ts";

const MOST_PROSE = 4;

/** What exploring leaves. */
export interface Exploration {
  nodes: readonly Node[];
  /** The edge itself if it was tried, or else a tried one that it probably acts like. */
  modelOf(edge: Edge): Edge | undefined;
}

/** A skill, and the try that first showed it. */
export interface Find {
  skill: MapSkill;
  edge: Edge;
}

/** The try of a button with its form filled in, if that did more than the button alone. */
function filledTryOf(bare: Edge): Edge | undefined {
  const own = bare.attempt ? undefined : bare.outcome;
  return bare.from.edges.find(({ element, attempt, outcome }) => {
    if (element !== bare.element || !attempt || !outcome) return false;
    const { type, effect, to, fills } = outcome;
    if (type === "opens") return to !== own?.to && own?.type !== "opens";
    return (
      effect !== undefined &&
      (effect.shape !== own?.effect?.shape || fills.some(({ text }) => echoes(effect, text)))
    );
  });
}

function formOf({ from, outcome, attempt }: Edge): MapField[] {
  const fields = attempt ? fieldsOf(from) : (outcome?.fills ?? []).map(({ field }) => field);
  // Selecting among what a pair of lists has taken across changes nothing.
  const lists = fields.filter(({ target }) => target.role === "listbox");
  const useful = fields.filter((field) => !lists[lists.indexOf(field) - 1]?.mover);
  return useful.map(({ kind, edge, target, options, mover }, place) => ({
    kind,
    target,
    mover,
    search:
      kind === "picker"
        ? options[0]?.from.edges.find(({ type }) => type === "type")?.target
        : undefined,
    value:
      edge.element.value ?? (kind === "picker" && edge.type === "click" ? edge.target.name : ""),
    options: options.map((option) => ({
      name: choiceOf(option),
      ...(kind === "picker" && { target: option.target }),
    })),
    ...(kind === "text" && {
      example:
        outcome?.fills.find(({ field }) => field.edge === edge)?.text ?? madeUpFor(edge, place)[0],
    }),
    ...(kind === "toggle" && { isOn: hasState(edge.element, "checked") }),
    ...(suggests(edge) && { isTyped: true }),
  }));
}

function describeNode(node: Node): Pick<MapScreen, "title" | "path" | "prose"> {
  const { screen, parent } = node;
  const rows = routeTo(node).filter(({ target }) => target.by === "row");
  const earlier = new Set((parent?.from.screen.elements ?? []).map(nameOf));
  const fresh = (screen.elements ?? []).filter(
    (each) => hasWords(each.text) && !hasState(each, "clickable") && !earlier.has(nameOf(each)),
  );
  const own = new Set(
    rows
      .flatMap(({ target, isRecord }) => (isRecord ? textsOf(target) : target.context))
      .flatMap(wordsOf),
  );
  const general = (text: string): string =>
    text
      .split(" ")
      .filter((word) => !wordsOf(word).some((part) => own.has(part) || /\d/.test(part)))
      .join(" ");
  const heading = fresh.find(({ role }) => role === "heading");
  const says = parent && isDialog(screen, parent.from.screen) && fresh.length <= MOST_PROSE;
  return {
    title:
      general(heading ? nameOf(heading) : "") ||
      tidied(parent?.isRecord ? "" : (parent?.target.name ?? screen.title ?? "")),
    path: pathOf(screen.url),
    prose: says
      ? fresh.filter((each) => each !== heading).map((each) => general(nameOf(each)))
      : [],
  };
}

/** Joins the tried and the foreseen edges into a map. */
class MapBuilder {
  readonly finds = new Map<string, Find>();
  readonly forms: MapField[][] = [];
  private readonly formIndexes = new Map<Edge, number>();

  /** The paths with an id in them, to which a row of a list has led. */
  private readonly recordPaths: Set<string>;

  constructor(private readonly exploration: Exploration) {
    const opened = exploration.nodes
      .flatMap(({ edges }) => edges)
      .flatMap(({ isRecord, outcome }) =>
        isRecord && outcome?.to ? pathOf(outcome.to.screen.url) : [],
      );
    this.recordPaths = new Set(opened.filter((path) => path.includes("*")));
  }

  screenOf(node: Node): Omit<MapScreen, "isOfRecord"> {
    const { modelOf } = this.exploration;
    const families = [...groupBy(node.edges, ({ family }) => family).values()];
    const isFirst = (edge: Edge): boolean =>
      !edge.attempt || node.edges.find(({ element }) => element === edge.element) === edge;
    return {
      ...describeNode(node),
      search: node.edges.find((edge) => modelOf(edge)?.outcome?.type === "finds")?.target,
      links: families.flatMap((siblings, family) =>
        siblings.filter(isFirst).flatMap((edge) => this.linkOf(edge, siblings, family)),
      ),
    };
  }

  private linkOf(edge: Edge, siblings: readonly Edge[], family: number): MapLink[] {
    const bare = this.exploration.modelOf(edge);
    const filled = bare && filledTryOf(bare);
    const model = filled ?? bare;
    const { type, to, effect } = model?.outcome ?? {};
    if (!model || !(to || (type === "writes" && effect)) || suggests(edge)) return [];
    // A way back to a known screen would let one route name a record and act on another.
    if (
      to &&
      (to.parent !== model || routeTo(edge.from).some(({ from }) => from.kind === to.kind)) &&
      edge.target.by !== "row" &&
      routeTo(edge.from).some(({ isRecord }) => isRecord)
    )
      return [];
    if (to && this.isAnothersPage(to, edge)) return [];
    const isRare = (mark: string): boolean =>
      siblings.filter(({ variant }) => variant.includes(mark)).length <= siblings.length / 2;
    const link: MapLink = {
      type: edge.type === "type" ? "key" : edge.type,
      target: edge.target,
      text: edge.type === "type" ? commitKeyOf(edge) : edge.option,
      family,
      isRecord: edge.isRecord,
      section: edge.section,
      marks:
        edge.target.by === "row"
          ? edge.variant.filter((mark) => /^[a-z]+$/.test(mark) && isRare(mark))
          : [],
      form:
        filled || edge.type === "type"
          ? {
              index: this.formIndexOf(model),
              needsInput: !filled || !bare?.outcome?.effect || Boolean(bare.attempt),
            }
          : undefined,
    };
    if (to)
      return [{ ...link, to: this.exploration.nodes.indexOf(to), writesOnTheWay: effect && true }];
    return [{ ...link, isOn: stateOf(edge, model), skill: this.skillIdOf(model) }];
  }

  /** A link such as "View the supplier" opens a record that the instruction has not named. */
  private isAnothersPage(to: Node, { from, target, isRecord }: Edge): boolean {
    const [path, own] = [pathOf(to.screen.url), pathOf(from.screen.url)];
    if (isRecord || !this.recordPaths.has(path)) return false;
    const isOfItsList = own.startsWith(path.slice(0, path.indexOf("*") - 1));
    return !isOfItsList && (target.by !== "row" || this.recordPaths.has(own));
  }

  private formIndexOf(model: Edge): number {
    const index = this.formIndexes.get(model) ?? this.forms.push(formOf(model)) - 1;
    this.formIndexes.set(model, index);
    return index;
  }

  private skillIdOf(model: Edge): string | undefined {
    const effect = model.outcome?.effect;
    if (!effect) return undefined;
    const { from } = model;
    const isOwnPage = from.kind === pathOf(from.screen.url) && this.recordPaths.has(from.kind);
    const skill = skillOf(model, effect, String(this.finds.size + 1), {
      isOption: isOption(
        model,
        from.edges.filter(({ family }) => family === model.family),
      ),
      isOnRecord: isOwnPage || Boolean(from.parent?.isRecord),
    });
    // Another list, row or option is the same skill.
    const key = [
      skill.name,
      skill.result,
      skill.isBulk,
      model.outcome?.fills.length ? model.from.kind : "",
    ].join("\n");
    const find = this.finds.get(key) ?? { skill, edge: model };
    this.finds.set(key, find);
    return find.skill.id;
  }
}

/** A screen is a record's if only rows lead to it. A card that leads to any other is no way to name a record. */
function withRecordsTold(screens: readonly Omit<MapScreen, "isOfRecord">[]): MapScreen[] {
  const general = new Set([0]);
  for (const index of general)
    for (const { to, target } of screens[index]?.links ?? [])
      if (to !== undefined && target.by !== "row") general.add(to);
  return screens.map((screen, index) => ({
    ...screen,
    isOfRecord: !general.has(index),
    links: screen.links.filter(({ to, target }) => target.by !== "row" || !general.has(to ?? -1)),
  }));
}

export function buildMap(exploration: Exploration): { map: AppMap; finds: Find[] } {
  const builder = new MapBuilder(exploration);
  const screens = withRecordsTold(exploration.nodes.map((node) => builder.screenOf(node)));
  const finds = [...builder.finds.values()];
  const { pathname = "/", hash = "" } = webUrl(exploration.nodes[0]?.screen.url ?? "") ?? {};
  // A query may hold a token, and the map leaves the lab in its agent's file.
  const map = {
    start: `${pathname}${hash.replace(/\?.*/, "")}`,
    screens,
    forms: builder.forms,
    skills: [],
  };
  return {
    map: withOnly(
      map,
      finds.map(({ skill }) => skill),
    ),
    finds,
  };
}
