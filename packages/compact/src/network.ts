import { range } from "@tandem/core/common";
import type { Card, Head } from "./card.ts";
import { ENCODER_WIDTH } from "./encoder/sentence-encoder.ts";
import { Graph, type Tensor } from "./onnx/graph.ts";
import {
  add,
  gatherRows,
  logSoftmax,
  matmul,
  normalise,
  relu,
  reshape,
  scale,
  softmax,
  swap,
  weightedSum,
} from "./onnx/operators.ts";

export const EMBEDDING = "embedding";
export const MEANINGS = "meanings.in";

/** Relation weights are small like all others; this lets one relation decide where a head looks. */
const RELATION_GAIN = 8;

interface NetworkGraph {
  graph: Graph;
  /** Log-probabilities, each of shape [batch, items, columns]. */
  heads: Partial<Record<Head, Tensor>>;
}

/**
 * A transformer over a set of items: the words of a sentence, the elements of a screen, and past
 * actions. An item is a weighted sum of named features, and relations between items (equal words,
 * same row) bias the attention.
 */
export function buildNetwork(card: Card): NetworkGraph {
  const { width, layers, heads } = card.network;
  const graph = new Graph();
  const linear = (name: string, x: Tensor, outputs: number): Tensor =>
    matmul(x, graph.parameter(name, [x.shape.at(-1) ?? width, outputs]));
  const feedForward = (name: string, x: Tensor): Tensor =>
    add(x, linear(`${name}.down`, relu(linear(`${name}.up`, normalise(x), 2 * width)), width));

  // A batch names the features that it uses once, and each item weighs those.
  const table = graph.parameter(EMBEDDING, [card.vocabulary.length, width]);
  const embeddings = gatherRows(table, graph.input("featureIds", ["features"], "int32"));
  let items = matmul(graph.input("itemFeatures", ["batch", "items", "features"]), embeddings);
  if (card.meanings) {
    const meanings = graph.input("meanings", ["batch", "items", ENCODER_WIDTH]);
    items = add(items, linear(MEANINGS, meanings, width));
  }
  const relations = graph.input("relations", ["batch", card.relations.length, "pairs"]);
  const padding = graph.input("padding", ["batch", 1, 1, "items"]);

  const attend = (name: string, x: Tensor): Tensor => {
    const normal = normalise(x);
    const split = (part: string): Tensor =>
      swap(
        reshape(linear(`${name}.${part}`, normal, width), ["batch", "items", heads, width / heads]),
        1,
        2,
      );
    const affinity = matmul(scale(split("query"), Math.sqrt(heads / width)), swap(split("key")));
    const gains = scale(
      graph.parameter(`${name}.relations`, [heads, card.relations.length]),
      RELATION_GAIN,
    );
    const bias = reshape(matmul(gains, relations), affinity.shape);
    const mixed = matmul(softmax(add(add(affinity, bias), padding)), split("value"));
    return add(x, linear(`${name}.out`, reshape(swap(mixed, 1, 2), x.shape), width));
  };
  for (const layer of range(layers)) {
    items = feedForward(`layer${layer}`, attend(`layer${layer}`, items));
  }
  items = normalise(items);

  const masked = (head: Head, logits: Tensor): Tensor =>
    add(logits, graph.input(`${head}Mask`, logits.shape));
  const actions = masked("action", linear("action.out", items, card.actionTypes.length));
  const flat = reshape(actions, ["batch", `items*${card.actionTypes.length}`]);
  const action = reshape(logSoftmax(flat), actions.shape);
  if (card.role === "grounder") return { graph, heads: { action } };

  // A value is known by its own features, and by the first and last word that spell it.
  const ends = ["First", "Last"].map((end) =>
    linear(
      `value.${end.toLowerCase()}`,
      matmul(graph.input(`value${end}`, ["batch", "values", "items"]), items),
      width,
    ),
  );
  const own = matmul(graph.input("valueFeatures", ["batch", "values", "features"]), embeddings);
  const values = ends.reduce(add, own);
  const wanted = scale(linear("value.query", items, width), 1 / Math.sqrt(width));
  const value = logSoftmax(masked("value", matmul(wanted, swap(values))));
  if (card.role === "critic") return { graph, heads: { action, value } };
  const style = logSoftmax(masked("style", linear("style.out", items, card.styles.length)));
  return { graph, heads: { action, value, style } };
}

/** Each example's loss: minus its log-probabilities, weighted by the inputs `<head>Weights`. */
export function weightedLoss({ graph, heads }: NetworkGraph): Tensor {
  const parts = Object.entries(heads).map(([head, output]) =>
    weightedSum(output, graph.input(`${head}Weights`, output.shape)),
  );
  return scale(parts.reduce(add), -1);
}
