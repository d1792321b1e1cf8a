"use client";

import { type ReactNode, useRef } from "react";
import { CopyButton } from "./copy-button.tsx";

/** A secret that the lab keeps only as a hash. `children` say what to do with it. */
export function ShownOnce({ text, children }: { text: string; children: ReactNode }): ReactNode {
  const block = useRef<HTMLPreElement>(null);
  const select = (): void => {
    if (block.current) getSelection()?.selectAllChildren(block.current);
  };
  return (
    <div role="status" className="card flex flex-col gap-2 border-accent bg-accent/5 p-3">
      <div className="flex items-center justify-between gap-3">
        <p className="wrap-anywhere font-medium">{children}</p>
        <CopyButton text={text} select={select} />
      </div>
      <pre ref={block} className="code wrap-anywhere select-all whitespace-pre-wrap bg-page">
        {text}
      </pre>
    </div>
  );
}
