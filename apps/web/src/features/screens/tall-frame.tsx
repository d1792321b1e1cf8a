"use client";

import { type ReactNode, useLayoutEffect, useRef } from "react";

interface Properties {
  name: string;
  /** How far down the page to open, from 0 to 1. */
  at: number;
  heightDvh: number;
  children: ReactNode;
}

export function TallFrame({ name, at, heightDvh, children }: Properties): ReactNode {
  const frame = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const { current } = frame;
    current?.scrollTo({ top: at * current.scrollHeight - current.clientHeight / 2 });
  }, [at]);
  return (
    <section
      ref={frame}
      aria-label={`${name}, a tall page that scrolls`}
      className="overflow-y-auto rounded-md ring-1 ring-line"
      style={{ maxHeight: `${heightDvh}dvh` }}
    >
      {children}
    </section>
  );
}
