"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";

interface Properties {
  text: string;
  /** Selects the text on the page, for Ctrl+C: over plain HTTP there is no clipboard. */
  select(): void;
}

export function CopyButton({ text, select }: Properties): ReactNode {
  const [last, setLast] = useState({ text, label: "Copy" });
  const label = last.text === text ? last.label : "Copy";

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setLast({ text, label: "Copied" });
    } catch {
      select();
      setLast({ text, label: "Press Ctrl+C" });
    }
  }

  return (
    <button
      type="button"
      className="button h-6 shrink-0 bg-page px-2 text-xs"
      aria-live="polite"
      onClick={copy}
    >
      {label === "Copied" ? <Check size={12} /> : <Copy size={12} />}
      {label}
    </button>
  );
}
