import { at } from "@tandem/core/common";
import onnxProto, { type onnx as Onnx } from "onnx-proto";

const { DataType } = onnxProto.onnx.TensorProto;
const { AttributeType } = onnxProto.onnx.AttributeProto;

/** A size, or the name of one that is known only when the graph runs. */
export type Dimension = number | string;

/** A value in a graph that is being built. */
export interface Tensor {
  graph: Graph;
  name: string;
  shape: readonly Dimension[];
  /** For each operand that depends on a parameter, how this tensor's gradient reaches it. */
  sources: readonly Source[];
  trainable: boolean;
}

export type Source = readonly [operand: Tensor, pullBack: (gradient: Tensor) => Tensor];

export type Attributes = Record<string, number | readonly number[]>;

function describe(
  name: string,
  shape: readonly Dimension[],
  elemType: number,
): Onnx.IValueInfoProto {
  const dim = shape.map((size) =>
    typeof size === "number" ? { dimValue: size } : { dimParam: size },
  );
  return { name, type: { tensorType: { elemType, shape: { dim } } } };
}

export function floatTensor(
  name: string,
  dims: readonly number[],
  data: Float32Array,
): Onnx.ITensorProto {
  const rawData = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return { name, dims: [...dims], dataType: DataType.FLOAT, rawData };
}

/**
 * Builds an ONNX graph and, by reverse-mode differentiation, the graph of its gradients. Sizes
 * stay symbolic, so one file serves any batch and any screen without padding to fixed shapes.
 */
export class Graph {
  readonly parameters: Tensor[] = [];
  private readonly tensors: Tensor[] = [];
  private readonly nodes: Onnx.INodeProto[] = [];
  private readonly inputs: Onnx.IValueInfoProto[] = [];
  private readonly constants: Onnx.ITensorProto[] = [];
  /** The one-element tensor that holds each named size. */
  private readonly sizes = new Map<string, string>();

  input(name: string, shape: readonly Dimension[], type: "float" | "int32" = "float"): Tensor {
    this.inputs.push(describe(name, shape, type === "float" ? DataType.FLOAT : DataType.INT32));
    for (const [start, size] of shape.entries()) {
      if (typeof size === "number" || this.sizes.has(size)) continue;
      this.sizes.set(size, this.node("Shape", [name], { start, end: start + 1 }));
    }
    return this.tensor(name, shape, []);
  }

  parameter(name: string, shape: readonly Dimension[]): Tensor {
    const parameter = { ...this.tensor(name, shape, []), trainable: true };
    this.parameters.push(parameter);
    return parameter;
  }

  constant(values: readonly number[]): Tensor {
    const name = `constant${this.constants.length}`;
    this.constants.push(floatTensor(name, [values.length], Float32Array.from(values)));
    return this.tensor(name, [values.length], []);
  }

  /** The name of a list of integers, such as a shape. `a*b` is the product of two named sizes. */
  integers(values: readonly Dimension[]): string {
    if (values.every((value) => typeof value === "number")) {
      const name = `constant${this.constants.length}`;
      this.constants.push({
        name,
        dims: [values.length],
        dataType: DataType.INT64,
        int64Data: [...values],
      });
      return name;
    }
    return this.node(
      "Concat",
      values.map((value) => this.size(value)),
      { axis: 0 },
    );
  }

  /** Adds a node, and returns its first output's name. Further outputs end in `.1`, `.2`. */
  node(opType: string, input: readonly string[], attributes: Attributes = {}, outputs = 1): string {
    const name = `${opType}${this.nodes.length}`;
    const attribute = Object.entries(attributes).map(([key, value]) =>
      typeof value === "number"
        ? { name: key, type: AttributeType.INT, i: value }
        : { name: key, type: AttributeType.INTS, ints: [...value] },
    );
    const output = Array.from({ length: outputs }, (_, index) =>
      index === 0 ? name : `${name}.${index}`,
    );
    this.nodes.push({ name, opType, input: [...input], output, attribute });
    return name;
  }

  tensor(name: string, shape: readonly Dimension[], sources: readonly Source[]): Tensor {
    const live = sources.filter(([operand]) => operand.trainable);
    const tensor = { graph: this, name, shape, sources: live, trainable: live.length > 0 };
    this.tensors.push(tensor);
    return tensor;
  }

  /** The gradient of the sum of `loss` with respect to each parameter, by the parameter's name. */
  gradients(loss: Tensor): Map<string, Tensor> {
    const ones = this.node("Expand", [this.constant([1]).name, this.integers(loss.shape)]);
    const gradients = new Map([[loss.name, this.tensor(ones, loss.shape, [])]]);
    for (const tensor of this.tensors.toReversed()) {
      const gradient = gradients.get(tensor.name);
      if (!gradient) continue;
      for (const [operand, pullBack] of tensor.sources) {
        const part = pullBack(gradient).name;
        const earlier = gradients.get(operand.name);
        const total = earlier ? this.node("Add", [earlier.name, part]) : part;
        gradients.set(operand.name, this.tensor(total, operand.shape, []));
      }
    }
    return new Map(
      this.parameters.map(({ name }) => {
        const gradient = gradients.get(name);
        if (!gradient) throw new Error(`The loss does not depend on the parameter ${name}`);
        return [name, gradient];
      }),
    );
  }

  /** With `weights`, the parameters are stored in the graph. Without, they are inputs to it. */
  toProto(
    outputs: Record<string, Tensor>,
    weights?: readonly Onnx.ITensorProto[],
  ): Onnx.IGraphProto {
    const named = Object.entries(outputs);
    const fed = weights ? [] : this.parameters;
    return {
      name: "tandem",
      node: [
        ...this.nodes,
        ...named.map(([name, tensor]) => ({
          opType: "Identity",
          input: [tensor.name],
          output: [name],
        })),
      ],
      input: [
        ...this.inputs,
        ...fed.map(({ name, shape }) => describe(name, shape, DataType.FLOAT)),
      ],
      output: named.map(([name, { shape }]) => describe(name, shape, DataType.FLOAT)),
      initializer: [...this.constants, ...(weights ?? [])],
    };
  }

  private size(size: Dimension): string {
    if (typeof size === "number") return this.integers([size]);
    const known = this.sizes.get(size);
    if (known) return known;
    const factors = size.split("*");
    if (factors.length !== 2) throw new Error(`No input has the size ${size}`);
    const named = (index: number): string =>
      this.size(Number(at(factors, index)) || at(factors, index));
    const product = this.node("Mul", [named(0), named(1)]);
    this.sizes.set(size, product);
    return product;
  }
}
