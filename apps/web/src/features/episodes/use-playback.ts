import { useSearchParams } from "next/navigation";
import { useEffect, useEffectEvent, useState } from "react";

const STEP_MS = 1_200;
/** Time to read how it ended. */
const ENDING_MS = 3_000;

interface Frame {
  index: number;
  isLast: boolean;
  isLoading: boolean;
  advance(): void;
}

/** Whether the player plays. It starts by itself, unless the address names a step or motion is unwanted. */
export function usePlayback(frame: Frame): [boolean, (isPlaying: boolean) => void] {
  const [isPlaying, setPlaying] = useState(false);
  const [opensOnStep] = useState(useSearchParams().has("step"));
  useEffect(() => {
    setPlaying(!opensOnStep && !matchMedia("(prefers-reduced-motion)").matches);
  }, [opensOnStep]);

  const { index, isLast, isLoading } = frame;
  const advance = useEffectEvent((from: number) => from === frame.index && frame.advance());
  useEffect(() => {
    if (!isPlaying || isLoading) return;
    const timer = setTimeout(() => advance(index), isLast ? ENDING_MS : STEP_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, isLoading, isLast, index]);
  return [isPlaying, setPlaying];
}
