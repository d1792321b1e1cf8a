import { setFlagsFromString } from "node:v8";

/**
 * V8 would let garbage grow to several times the live heap, which takes an import past 500 MB.
 * Other jobs are spared this, since it collects several times as often.
 */
export async function withTightHeap<Result>(work: () => Promise<Result>): Promise<Result> {
  setFlagsFromString("--heap-growing-percent=30");
  try {
    return await work();
  } finally {
    setFlagsFromString("--heap-growing-percent=0");
  }
}
