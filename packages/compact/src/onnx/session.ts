import { messageOf } from "@tandem/core/common";
import onnxProto, { type onnx as Onnx } from "onnx-proto";
import type { InferenceSession } from "onnxruntime-node";

type Runtime = typeof import("onnxruntime-node");

/** Loaded on first use, so that only runners hold it. It reads the variable as it loads. */
export async function loadRuntime(): Promise<Runtime> {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const runtime = await import("onnxruntime-node");
  // Every error is also thrown. Logged too, a missing CUDA would look like a fault at each start.
  runtime.env.logLevel = "fatal";
  return runtime;
}

export type Device = "cpu" | "cuda";

export interface Feed {
  data: Float32Array | Int32Array | BigInt64Array;
  shape: readonly number[];
}

export function encodeModel(
  graph: Onnx.IGraphProto,
  metadata: Record<string, string> = {},
): Uint8Array {
  return onnxProto.onnx.ModelProto.encode({
    irVersion: 8,
    producerName: "tandem",
    opsetImport: [{ domain: "", version: 17 }],
    graph,
    metadataProps: Object.entries(metadata).map(([key, value]) => ({ key, value })),
  }).finish();
}

/** A graph loaded on a device. `run` blocks the event loop. */
export class OnnxSession {
  /** Why CUDA could not be used, once it has been tried. */
  static cudaFailure: string | undefined;

  private constructor(
    private readonly runtime: Runtime,
    private readonly session: InferenceSession,
    readonly device: Device,
  ) {}

  /**
   * Uses CUDA where it works, and otherwise one CPU thread: the matrices are too small to share, and
   * a worker fills its cores with jobs.
   */
  static async open(model: Uint8Array): Promise<OnnxSession> {
    const runtime = await loadRuntime();
    const on = async (device: Device): Promise<OnnxSession> => {
      const session = await runtime.InferenceSession.create(model, {
        executionProviders: [device],
        intraOpNumThreads: 1,
        // Shapes change with every batch, so a memory plan would never be used twice.
        enableMemPattern: false,
        logSeverityLevel: 4,
        extra: { session: { set_denormal_as_zero: "1" } },
      });
      return new OnnxSession(runtime, session, device);
    };
    if (OnnxSession.cudaFailure === undefined) {
      // Asking for ["cuda", "cpu"] throws where CUDA is missing, instead of falling back.
      try {
        return await on("cuda");
      } catch (error) {
        OnnxSession.cudaFailure = messageOf(error);
      }
    }
    return on("cpu");
  }

  async run(feeds: Record<string, Feed>): Promise<(output: string) => Float32Array> {
    const tensors = this.session.inputNames.map((name) => {
      const feed = feeds[name];
      if (!feed) throw new Error(`The graph needs the input ${name}`);
      return [name, new this.runtime.Tensor(feed.data, feed.shape)];
    });
    const outputs = await this.session.run(Object.fromEntries(tensors));
    return (name) => {
      const data = outputs[name]?.data;
      if (!(data instanceof Float32Array)) throw new Error(`The graph has no output ${name}`);
      return data;
    };
  }

  close(): Promise<void> {
    return this.session.release();
  }
}
