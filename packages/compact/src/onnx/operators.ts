import { at, range } from "@tandem/core/common";
import type { Attributes, Dimension, Tensor } from "./graph.ts";

// Each operator adds its ONNX nodes, and says how a gradient flows back through it.

/** A node that no gradient flows through, used to build gradients. */
function raw(
  opType: string,
  shape: readonly Dimension[],
  operands: readonly (Tensor | string)[],
  attributes?: Attributes,
): Tensor {
  const first = operands.find((operand) => typeof operand !== "string");
  if (!first) throw new Error(`${opType} needs a tensor`);
  const names = operands.map((operand) => (typeof operand === "string" ? operand : operand.name));
  return first.graph.tensor(first.graph.node(opType, names, attributes), shape, []);
}

function derived(result: Tensor, ...sources: Tensor["sources"]): Tensor {
  return result.graph.tensor(result.graph.node("Identity", [result.name]), result.shape, sources);
}

const lastOf = ({ shape }: Tensor): Dimension => at(shape, shape.length - 1);
const withLast = ({ shape }: Tensor, size: Dimension): Dimension[] => [...shape.slice(0, -1), size];
const times = (a: Tensor, b: Tensor | string): Tensor => raw("Mul", a.shape, [a, b]);
const minus = (a: Tensor, b: Tensor): Tensor => raw("Sub", a.shape, [a, b]);
const rowSum = (x: Tensor): Tensor => raw("ReduceSum", withLast(x, 1), [x, x.graph.integers([-1])]);
const rowMean = (x: Tensor): Tensor => raw("ReduceMean", withLast(x, 1), [x], { axes: [-1] });

/** `b` may broadcast against `a` only if it does not depend on a parameter. */
export function add(a: Tensor, b: Tensor): Tensor {
  if (b.trainable && a.shape.join() !== b.shape.join()) {
    throw new Error(`Cannot add [${b.shape}] to [${a.shape}]`);
  }
  return derived(
    raw("Add", a.shape, [a, b]),
    [a, (gradient) => gradient],
    [b, (gradient) => gradient],
  );
}

export function scale(x: Tensor, factor: number): Tensor {
  const constant = x.graph.constant([factor]);
  return derived(times(x, constant), [x, (gradient) => times(gradient, constant)]);
}

/** The sum of `x * weights` over all axes but the first. `weights` is data. */
export function weightedSum(x: Tensor, weights: Tensor): Tensor {
  const axes = x.graph.integers(range(x.shape.length - 1, 1));
  const total = raw("ReduceSum", x.shape.slice(0, 1), [times(x, weights), axes], { keepdims: 0 });
  return derived(total, [x, (gradient) => times(weights, raw("Unsqueeze", [], [gradient, axes]))]);
}

export function reshape(x: Tensor, shape: readonly Dimension[]): Tensor {
  const to = (from: Tensor, target: readonly Dimension[]): Tensor =>
    raw("Reshape", target, [from, x.graph.integers(target)]);
  return derived(to(x, shape), [x, (gradient) => to(gradient, x.shape)]);
}

/** Exchanges two axes: by default, the last two. */
export function swap(x: Tensor, first = x.shape.length - 2, second = x.shape.length - 1): Tensor {
  const perm = range(x.shape.length).with(first, second).with(second, first);
  const apply = (from: Tensor): Tensor =>
    raw(
      "Transpose",
      perm.map((axis) => at(from.shape, axis)),
      [from],
      { perm },
    );
  return derived(apply(x), [x, apply]);
}

/** Operands of equal rank are batched alike; an operand of rank 2 is shared by the whole batch. */
export function matmul(a: Tensor, b: Tensor): Tensor {
  const batch = (a.shape.length >= b.shape.length ? a : b).shape.slice(0, -2);
  const product = raw("MatMul", [...batch, at(a.shape, a.shape.length - 2), lastOf(b)], [a, b]);
  const towardsA = (gradient: Tensor): Tensor => {
    const each = raw("MatMul", a.shape, [gradient, swap(b)]);
    if (a.shape.length >= b.shape.length) return each;
    return raw("ReduceSum", a.shape, [each, a.graph.integers(range(batch.length))], {
      keepdims: 0,
    });
  };
  const towardsB = (gradient: Tensor): Tensor => {
    if (b.shape.length >= a.shape.length) return raw("MatMul", b.shape, [swap(a), gradient]);
    const rows = (x: Tensor): Tensor => raw("Flatten", [], [x], { axis: -1 });
    return raw("Gemm", b.shape, [rows(a), rows(gradient)], { transA: 1 });
  };
  return derived(product, [a, towardsA], [b, towardsB]);
}

/** Rows of a table. The indices must be distinct. */
export function gatherRows(table: Tensor, indices: Tensor): Tensor {
  const { graph } = table;
  const scatter = (gradient: Tensor): Tensor => {
    const zeros = graph.node("ConstantOfShape", [graph.node("Shape", [table.name])]);
    const wide = graph.node("Cast", [indices.name], { to: 7 });
    return raw("ScatterND", table.shape, [
      zeros,
      graph.node("Unsqueeze", [wide, graph.integers([1])]),
      gradient,
    ]);
  };
  return derived(raw("Gather", [...indices.shape, lastOf(table)], [table, indices]), [
    table,
    scatter,
  ]);
}

export function relu(x: Tensor): Tensor {
  const y = raw("Relu", x.shape, [x]);
  return derived(y, [x, (gradient) => times(gradient, raw("Sign", y.shape, [y]))]);
}

export function softmax(x: Tensor): Tensor {
  const y = raw("Softmax", x.shape, [x]);
  return derived(y, [x, (gradient) => times(minus(gradient, rowSum(times(gradient, y))), y)]);
}

export function logSoftmax(x: Tensor): Tensor {
  const y = raw("LogSoftmax", x.shape, [x]);
  return derived(y, [
    x,
    (gradient) => minus(gradient, times(raw("Exp", y.shape, [y]), rowSum(gradient))),
  ]);
}

/** Layer normalisation over the last axis, with no learned scale: a matrix always follows. */
export function normalise(x: Tensor): Tensor {
  const { graph } = x;
  const ones = graph.constant(range(Number(lastOf(x))).fill(1));
  const name = graph.node("LayerNormalization", [x.name, ones.name], {}, 3);
  const y = graph.tensor(name, x.shape, []);
  const inverseDeviation = `${name}.2`;
  return derived(y, [
    x,
    (gradient) =>
      times(
        minus(minus(gradient, rowMean(gradient)), times(y, rowMean(times(gradient, y)))),
        inverseDeviation,
      ),
  ]);
}
