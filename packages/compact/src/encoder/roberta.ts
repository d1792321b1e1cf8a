import { range } from "@tandem/core/common";
import onnxProto, { type onnx as Onnx } from "onnx-proto";
import { floatTensor, Graph } from "../onnx/graph.ts";
import { encodeModel } from "../onnx/session.ts";
import type { Safetensors } from "./safetensors.ts";

const { DataType } = onnxProto.onnx.TensorProto;

export interface RobertaShape {
  layers: number;
  heads: number;
  width: number;
  /** How many layers come before the output `states`. */
  stateLayers: number;
}

/** With larger weights, a processor without VNNI overflows its 16-bit sums. */
const LARGEST_WEIGHT = 63;

/** A matrix with a row for each output, as whole numbers with a column for each, and each column's scale. */
function quantised(matrix: Float32Array, outputs: number): [Int8Array, Float32Array] {
  const inputs = matrix.length / outputs;
  const [whole, scales] = [new Int8Array(matrix.length), new Float32Array(outputs)];
  for (let output = 0; output < outputs; output++) {
    const row = matrix.subarray(output * inputs, (output + 1) * inputs);
    let largest = 0;
    for (const weight of row) largest = Math.max(largest, Math.abs(weight));
    const scale = largest / LARGEST_WEIGHT;
    for (let input = 0; input < inputs; input++)
      whole[input * outputs + output] = Math.round((row[input] ?? 0) / scale);
    scales[output] = scale;
  }
  return [whole, scales];
}

/**
 * A RoBERTa classifier as an ONNX model with 8-bit matrices. Its input `embedded` is the sum of each
 * piece's embeddings, and its outputs are `states` and `logits`.
 */
export function robertaModel(file: Safetensors, shape: RobertaShape): Uint8Array {
  const { layers, heads, width, stateLayers } = shape;
  const graph = new Graph();
  const weights: Onnx.ITensorProto[] = [];
  const node = (opType: string, ...inputs: string[]): string => graph.node(opType, inputs);
  const number = (value: number): string => graph.constant([value]).name;

  function stored(name: string): string {
    const { shape: dims, data } = file.tensor(name);
    weights.push(floatTensor(name, dims, data));
    return name;
  }

  function linear(x: string, name: string): string {
    const { shape: dims, data } = file.tensor(`${name}.weight`);
    const [outputs = 0, inputs = 0] = dims;
    const [whole, scales] = quantised(data, outputs);
    weights.push(floatTensor(`${name}.scale`, [outputs], scales), {
      name,
      dims: [inputs, outputs],
      dataType: DataType.INT8,
      rawData: new Uint8Array(whole.buffer),
    });
    const rounded = graph.node("DynamicQuantizeLinear", [x], {}, 3);
    const product = node("MatMulInteger", rounded, name, `${rounded}.2`);
    const scale = node("Mul", `${rounded}.1`, `${name}.scale`);
    const real = node("Mul", graph.node("Cast", [product], { to: DataType.FLOAT }), scale);
    return node("Add", real, stored(`${name}.bias`));
  }

  const normalised = (x: string, name: string): string =>
    node(
      "LayerNormalization",
      x,
      stored(`${name}.LayerNorm.weight`),
      stored(`${name}.LayerNorm.bias`),
    );
  const joined = (x: string, residual: string, name: string): string =>
    normalised(node("Add", linear(x, `${name}.dense`), residual), name);

  function attended(x: string, name: string): string {
    const byHead = (part: string, perm: number[]): string => {
      const sizes = graph.integers([-1, heads, width / heads]);
      return graph.node("Transpose", [node("Reshape", linear(x, `${name}.${part}`), sizes)], {
        perm,
      });
    };
    const scores = node("MatMul", byHead("query", [1, 0, 2]), byHead("key", [1, 2, 0]));
    const shares = node("Softmax", node("Mul", scores, number(Math.sqrt(heads / width))));
    const mixed = node("MatMul", shares, byHead("value", [1, 0, 2]));
    const byPiece = graph.node("Transpose", [mixed], { perm: [1, 0, 2] });
    return node("Reshape", byPiece, graph.integers([-1, width]));
  }

  function gelu(x: string): string {
    const gate = node("Add", node("Erf", node("Div", x, number(Math.SQRT2))), number(1));
    return node("Mul", node("Mul", x, gate), number(0.5));
  }

  let x = normalised(graph.input("embedded", ["pieces", width]).name, "roberta.embeddings");
  let states = x;
  for (const layer of range(layers)) {
    const name = `roberta.encoder.layer.${layer}`;
    x = joined(attended(x, `${name}.attention.self`), x, `${name}.attention.output`);
    x = joined(gelu(linear(x, `${name}.intermediate.dense`)), x, `${name}.output`);
    if (layer < stateLayers) states = x;
  }
  const opening = node("Gather", x, graph.integers([0]));
  const logits = linear(node("Tanh", linear(opening, "classifier.dense")), "classifier.out_proj");
  const outputs = {
    states: graph.tensor(states, ["pieces", width], []),
    logits: graph.tensor(logits, [1, "labels"], []),
  };
  return encodeModel(graph.toProto(outputs, weights));
}
