import { useSearchParams } from "next/navigation";
import { useState } from "react";
import { rememberInAddress } from "./address.ts";

/** An index into `count` things, which the address keeps under `key`, counting from 1. */
export function usePosition(
  key: string,
  count: number,
  start = 0,
): [number, (index: number) => void] {
  const asked = Math.trunc(Number(useSearchParams().get(key))) || start + 1;
  const [index, setIndex] = useState(asked - 1);
  function move(next: number): void {
    setIndex(next);
    rememberInAddress(key, String(next + 1));
  }
  return [Math.max(0, Math.min(count - 1, index)), move];
}
