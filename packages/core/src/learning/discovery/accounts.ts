import { describeDifference, type StateRules } from "../../environments/index.ts";
import type { Find } from "./build-map.ts";
import { isAddition, isDialog } from "./controls.ts";
import type { Account } from "./discovery.ts";
import { pathOf } from "./effect.ts";
import { captionOf, mainDifference, tidied } from "./skills.ts";
import { type Edge, type Fill, type Node, routeTo } from "./tree.ts";
import { commitKeyOf } from "./visitor.ts";

const MOST_CHANGES = 5;
const MOST_FIELDS = 8;

const quoted = (text: string): string => JSON.stringify(text);

export const fieldNameOf = ({ kind, target }: Fill["field"]): string =>
  (kind === "picker" ? "" : tidied(target.name)) || captionOf({ target }) || tidied(target.name);

function stepOfFill({ field, text }: Fill): string {
  const name = quoted(fieldNameOf(field));
  if (field.kind === "toggle") return `Click ${name}`;
  return field.kind === "text"
    ? `Type ${quoted(text)} into ${name}`
    : `Choose ${quoted(text)} in ${name}`;
}

function stepOf(edge: Edge): string {
  const { type, target, option = "", isRecord } = edge;
  if (type === "type") return `Press ${commitKeyOf(edge)}`;
  if (type === "select") return `Choose ${quoted(option)} in ${quoted(tidied(target.name))}`;
  if (isRecord) return `Open the record ${quoted(target.name)}`;
  const name = tidied(target.name) || target.name;
  const row = target.by === "row" || !name ? ` by ${quoted(captionOf(edge))}` : "";
  return `Click ${name ? quoted(name) : `the ${target.role === "box" ? "switch" : target.role}`}${row}`;
}

/** The page under a menu or a dialog. */
function pageOf(node: Node): Node {
  const under = node.parent?.from;
  const isOver =
    under &&
    under.screen.url === node.screen.url &&
    (isAddition(node.screen, under.screen) || isDialog(node.screen, under.screen));
  return isOver ? pageOf(under) : node;
}

export function accountOf(
  { skill, edge }: Find,
  nodes: readonly Node[],
  rules: StateRules,
): Account {
  const { effect } = edge.outcome ?? {};
  const main = effect && mainDifference(edge, effect);
  const differences = new Set([main ?? [], effect?.differences ?? []].flat());
  return {
    id: skill.id,
    screen: nodes.indexOf(pageOf(edge.from)),
    steps: [...routeTo(edge.from), edge].flatMap((each) => [
      ...(each.outcome?.fills ?? []).map(stepOfFill),
      stepOf(each),
    ]),
    changes: [...differences].slice(0, MOST_CHANGES).map((difference) => {
      const change = describeDifference(difference, rules);
      return { ...change, fields: change.fields.slice(0, MOST_FIELDS) };
    }),
    writes: (effect?.writes ?? []).map(
      (write) => `${write.kind === "request" ? write.method : "A message to"} ${pathOf(write.url)}`,
    ),
  };
}
