import { once } from "node:events";
import { createServer } from "node:http";
import { encodeModel, floatTensor } from "@tandem/compact";
import onnxProto from "onnx-proto";

const { FLOAT, INT64 } = onnxProto.onnx.TensorProto.DataType;
const { INT, INTS } = onnxProto.onnx.AttributeProto.AttributeType;

function value(name, shape, elemType = FLOAT) {
  const dim = shape.map((size) => (size === "points" ? { dimParam: size } : { dimValue: size }));
  return { name, type: { tensorType: { elemType, shape: { dim } } } };
}

function node(output, opType, input, attributes = {}) {
  const attribute = Object.entries(attributes).map(([name, given]) =>
    Array.isArray(given) ? { name, type: INTS, ints: given } : { name, type: INT, i: given },
  );
  return { opType, input, output: [output], attribute };
}

const floats = (name, ...values) => floatTensor(name, [values.length], Float32Array.from(values));
const integers = (name, ...int64Data) => ({
  name,
  dims: [int64Data.length],
  dataType: INT64,
  int64Data,
});
const embeddings = ["image_embeddings", "image_positional_embeddings"].map((name) =>
  value(name, [1, 1, 256, 256]),
);

const encoder = encodeModel({
  name: "encoder",
  input: [value("pixel_values", [1, 3, 1024, 1024])],
  output: embeddings,
  node: [
    node("grey", "ReduceMean", ["pixel_values"], { axes: [1] }),
    node("image_embeddings", "AveragePool", ["grey"], { kernel_shape: [4, 4], strides: [4, 4] }),
    node("image_positional_embeddings", "Identity", ["image_embeddings"]),
  ],
});

const decoder = encodeModel({
  name: "decoder",
  input: [
    value("input_points", [1, "points", 1, 2]),
    value("input_labels", [1, "points", 1], INT64),
    ...embeddings,
  ],
  output: [value("iou_scores", [1, "points", 1]), value("pred_masks", [1, "points", 1, 256, 256])],
  initializer: [
    floats("four", 4),
    floats("strides", 1, 256),
    floats("steepness", 1000),
    floats("peak", 50),
    integers("flat", -1),
    integers("columns", 1, -1, 1, 1, 1),
  ],
  node: [
    node("scaled", "Div", ["input_points", "four"]),
    node("cells", "Floor", ["scaled"]),
    node("offsets", "MatMul", ["cells", "strides"]),
    node("indices", "Cast", ["offsets"], { to: INT64 }),
    node("greys", "Reshape", ["image_embeddings", "flat"]),
    node("picked", "Gather", ["greys", "indices"]),
    node("wanted", "Reshape", ["picked", "columns"]),
    node("difference", "Sub", ["image_embeddings", "wanted"]),
    node("distance", "Abs", ["difference"]),
    node("penalty", "Mul", ["distance", "steepness"]),
    node("pred_masks", "Sub", ["peak", "penalty"]),
    node("iou_scores", "Cast", ["input_labels"], { to: FLOAT }),
  ],
});

/** Graphs with the segmenter's inputs and outputs. A point's mask is all that is as bright as it. */
export const standInGraphs = {
  "vision_encoder.onnx": encoder,
  "prompt_encoder_mask_decoder.onnx": decoder,
};

/** A hub on loopback that serves these files as the segmenter's, and refuses all else. */
export async function startSegmenterHub(files) {
  const server = createServer((request, response) => {
    const bytes = files[request.url.replace("/Xenova/slimsam-77-uniform/resolve/main/onnx/", "")];
    if (!bytes) return response.writeHead(403).end();
    const { range } = request.headers;
    const [from, to] = range?.match(/\d+/g).map(Number) ?? [0, bytes.length - 1];
    const headers = { ETag: "1", "Content-Range": `bytes ${from}-${to}/${bytes.length}` };
    response.writeHead(range ? 206 : 200, headers).end(bytes.subarray(from, to + 1));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}
