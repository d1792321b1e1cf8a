import type { Network, Role } from "@tandem/core/agents";
import { Random } from "@tandem/core/common";
import { actionTypes, elementStates } from "@tandem/core/gui";
import { styles } from "@tandem/core/heuristics";
import onnxProto from "onnx-proto";
import { type Card, cardSchema } from "./card.ts";
import { relationNames } from "./features/scene.ts";
import { buildNetwork, EMBEDDING, MEANINGS } from "./network.ts";
import { floatTensor } from "./onnx/graph.ts";
import { encodeModel } from "./onnx/session.ts";

export interface Weight {
  shape: number[];
  data: Float32Array;
}

export interface CompactModel {
  card: Card;
  weights: Map<string, Weight>;
}

const CARD_KEY = "tandem";
const EMBEDDING_DEVIATION = 0.15;

function randomWeight(name: string, shape: number[], random: Random): Weight {
  const [rows = 1, columns = 1] = shape;
  let deviation = 1 / Math.sqrt(rows);
  if (name === EMBEDDING) deviation = EMBEDDING_DEVIATION;
  // Its input is a unit vector, so it adds to an item as much as one feature does.
  if (name === MEANINGS) deviation = EMBEDDING_DEVIATION;
  if (name.endsWith(".relations")) deviation = 0.25;
  // What joins the residual stream or makes a logit starts small, so that depth costs no stability.
  if (/\.(out|down)$/.test(name)) deviation *= 0.3;
  return {
    shape,
    data: Float32Array.from({ length: rows * columns }, () => deviation * random.normal()),
  };
}

export function createModel(role: Role, network: Network, seed: number): CompactModel {
  const acts = role !== "grounder";
  const card: Card = {
    format: 2,
    role,
    network,
    meanings: true,
    vocabulary: ["token", "element", "x", "y", ...elementStates.map((state) => `state:${state}`)],
    relations: [...relationNames],
    actionTypes: acts ? [...actionTypes] : ["click"],
    elementRepertoire: acts ? ["click", "type", "select"] : ["click"],
    screenRepertoire: [],
    styles: role === "planner" ? [...styles] : [],
  };
  const random = new Random("weights", role, seed);
  const { parameters } = buildNetwork(card).graph;
  return {
    card,
    weights: new Map(
      parameters.map(({ name, shape }) => [name, randomWeight(name, shape.map(Number), random)]),
    ),
  };
}

/** A copy with more features. Without `random` their embeddings are zero, so it answers as before. */
export function withFeatures(
  { card, weights }: CompactModel,
  features: readonly string[],
  random?: Random,
): CompactModel {
  const vocabulary = [...new Set([...card.vocabulary, ...features])];
  const copies = [...weights].map(([name, { shape, data }]): [string, Weight] => {
    if (name !== EMBEDDING) return [name, { shape, data: data.slice() }];
    const grown = new Float32Array(vocabulary.length * card.network.width);
    grown.set(data);
    for (let index = data.length; random && index < grown.length; index++)
      grown[index] = EMBEDDING_DEVIATION * random.normal();
    return [name, { shape: [vocabulary.length, card.network.width], data: grown }];
  });
  return { card: { ...card, vocabulary }, weights: new Map(copies) };
}

export function parameterCount({ weights }: CompactModel): number {
  return [...weights.values()].reduce((total, { data }) => total + data.length, 0);
}

/** A standard ONNX file, with the card in its metadata. */
export function toOnnx({ card, weights }: CompactModel): Uint8Array {
  const { graph, heads } = buildNetwork(card);
  const stored = [...weights].map(([name, { shape, data }]) => floatTensor(name, shape, data));
  return encodeModel(graph.toProto(heads, stored), { [CARD_KEY]: JSON.stringify(card) });
}

export function fromOnnx(file: Uint8Array): CompactModel {
  const { graph, metadataProps } = onnxProto.onnx.ModelProto.decode(file);
  const text = metadataProps.find(({ key }) => key === CARD_KEY)?.value;
  if (!text) throw new Error("This ONNX file is not one of Tandem's compact models");
  const card = cardSchema.parse(JSON.parse(text));
  const weights = buildNetwork(card).graph.parameters.map(({ name, shape }): [string, Weight] => {
    const bytes = graph?.initializer?.find((tensor) => tensor.name === name)?.rawData;
    if (!bytes) throw new Error(`The model's file lacks the weights ${name}`);
    return [
      name,
      { shape: shape.map(Number), data: new Float32Array(new Uint8Array(bytes).buffer) },
    ];
  });
  return { card, weights: new Map(weights) };
}
