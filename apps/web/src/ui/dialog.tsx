"use client";

import { type ReactNode, type SyntheticEvent, useEffect, useId, useRef } from "react";

interface Properties {
  title: string;
  /** Of the button that leaves everything as it is. */
  decline: string;
  /** The other buttons. */
  actions: ReactNode;
  onSubmit?(event: SyntheticEvent): void;
  onClose(): void;
  children: ReactNode;
}

/** A modal question, which is open for as long as it is drawn. */
export function Dialog({
  title,
  decline,
  actions,
  onSubmit,
  onClose,
  children,
}: Properties): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={heading}
      onClose={onClose}
      className="card m-auto w-lg max-w-[calc(100%-2rem)] whitespace-normal border-edge bg-page p-5 text-left text-ink backdrop:bg-[#0008]"
    >
      <form onSubmit={onSubmit} className="flex flex-col gap-4">
        <h2 id={heading} className="wrap-anywhere font-semibold text-base">
          {title}
        </h2>
        {children}
        <div className="flex flex-wrap justify-end gap-2">
          <button type="button" className="button" onClick={() => dialog.current?.close()}>
            {decline}
          </button>
          {actions}
        </div>
      </form>
    </dialog>
  );
}
