"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";

/** A secret that the lab keeps only as a hash. `children` say what to do with it. */
export function ShownOnce({ text, children }: { text: string; children: ReactNode }): ReactNode {
  const block = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState<string>();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // Over plain HTTP there is no clipboard, so the text is made ready for Ctrl-C.
      if (block.current) getSelection()?.selectAllChildren(block.current);
    }
  }

  return (
    <div role="status" className="card flex flex-col gap-2 border-accent bg-accent/5 p-3">
      <div className="flex items-center justify-between gap-3">
        <p className="wrap-anywhere font-medium">{children}</p>
        <button type="button" className="button h-7 bg-page px-2" onClick={copy}>
          {copied === text ? <Check size={13} /> : <Copy size={13} />}
          {copied === text ? "Copied" : "Copy"}
        </button>
      </div>
      <pre ref={block} className="code wrap-anywhere select-all whitespace-pre-wrap bg-page">
        {text}
      </pre>
    </div>
  );
}
