"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent } from "react";

interface Properties {
  /** What it steps through, such as "step". */
  noun: string;
  index: number;
  count: number;
  onMove(index: number): void;
}

const moves: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Buttons for the previous and the next, which the left and right arrow keys also press. */
export function Stepper({ noun, index, count, onMove }: Properties): ReactNode {
  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const move = moves[event.key];
    const editing =
      event.target instanceof Element && event.target.matches("select, [type=search]");
    if (!move || editing || event.altKey || event.metaKey || event.ctrlKey) return;
    // Or a focused radio button would move as well.
    event.preventDefault();
    if (index + move >= 0 && index + move < count) onMove(index + move);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  return (
    <div className="mr-auto flex items-center gap-2">
      <button
        type="button"
        className="button px-2"
        aria-label={`Previous ${noun}`}
        disabled={index === 0}
        onClick={() => onMove(index - 1)}
      >
        <ChevronLeft size={15} />
      </button>
      <button
        type="button"
        className="button px-2"
        aria-label={`Next ${noun}`}
        disabled={index === count - 1}
        onClick={() => onMove(index + 1)}
      >
        <ChevronRight size={15} />
      </button>
      <span className="text-muted text-xs max-sm:hidden">or use the arrow keys</span>
    </div>
  );
}
